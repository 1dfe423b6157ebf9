#include <algorithm>
#include <nlohmann/json.hpp>

#include "io/data_error.hpp"
#include "io/gene_sets/formats.hpp"

namespace gclust::io {
namespace {

using Json = nlohmann::json;

std::string get_json_text(const Json& value) {
    std::string text = value.is_string() ? value.get<std::string>() : value.is_number_integer() ? value.dump() : "";
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return text;
}

const Json& find_first_member(const Json& entry, std::initializer_list<const char*> keys) {
    static const Json none;
    const auto* const key = std::ranges::find_if(keys, [&](const char* name) { return entry.contains(name); });
    return key == keys.end() ? none : entry[*key];
}

}  // namespace

bool is_json(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    const std::size_t next = text.find_first_not_of(" \t\r\n", start + 1);
    return start != std::string_view::npos && next != std::string_view::npos && text[start] == '{' && text[next] == '"';
}

GeneSets parse_json(std::string_view text) {
    Json file;
    try {
        file = Json::parse(text);
    } catch (const Json::parse_error& error) {
        throw_data_error("is not valid JSON at byte {}; download or write it again", error.byte);
    } catch (const Json::out_of_range&) {
        throw_data_error("is not valid JSON, as a number in it overflows; download or write it again");
    }
    GeneSets sets;
    for (const auto& [name, entry] : file.items()) {
        const Json& genes = entry.is_object() ? find_first_member(entry, {"geneSymbols", "genes"}) : entry;
        if (!genes.is_array() && !genes.is_string()) continue;
        GeneSet set{get_json_text(name),
                    get_json_text(find_first_member(entry, {"description", "exactSource", "msigdbURL"})),
                    {}};
        for (const Json& gene : genes) set.members.append(get_json_text(gene));
        sets.sets.push_back(std::move(set));
    }
    return sets;
}

}  // namespace gclust::io

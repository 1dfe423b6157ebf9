#include "io/write_network.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>

#include "annotate/numeric_column.hpp"
#include "core/ids.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"

namespace gclust {
namespace {

struct Attribute {
    std::string name;
    const char* type;
    std::vector<std::string> fields;  // empty where a gene has no value
};

struct TextWriter : pugi::xml_writer {
    std::string text;
    void write(const void* data, std::size_t size) override { text.append(static_cast<const char*>(data), size); }
};

/// XML 1.0 has no way to spell most control characters, U+FFFE or U+FFFF.
std::string replace_control_characters(std::string text) {
    std::ranges::replace_if(text, [](unsigned char byte) { return byte < ' ' && byte != '\t' && byte != '\n'; }, ' ');
    for (const std::string_view banned : {"\xef\xbf\xbe", "\xef\xbf\xbf"}) {
        for (std::size_t at = 0; (at = text.find(banned, at)) != std::string::npos;)
            text.replace(at, banned.size(), "\ufffd");
    }
    return text;
}

Attribute to_attribute(const Column& column) {
    Attribute attribute{replace_control_characters(column.name), "double", {}};
    if (column.name == "name" || column.name == "id") attribute.name = "table_" + column.name;
    const std::vector<double> numbers = parse_numeric_column(column);
    const auto* words = std::get_if<std::vector<std::string>>(&column.values);
    const bool has_number = std::ranges::any_of(numbers, [](double value) { return !std::isnan(value); });
    if (words != nullptr && (!has_number || column.name == "module")) {
        attribute.type = "string";
        std::ranges::transform(*words, std::back_inserter(attribute.fields), replace_control_characters);
        return attribute;
    }
    const bool is_float = std::holds_alternative<std::vector<float>>(column.values);
    for (double value : numbers) {
        const std::string text = is_float ? fmt::to_string(static_cast<float>(value)) : fmt::to_string(value);
        attribute.fields.push_back(std::isnan(value) ? "" : text);
    }
    return attribute;
}

/// Writes `count` elements a few pieces at a time, so that a large graph is never held as a document.
void write_elements(Output& output, std::size_t count, const char* tag,
                    const std::function<void(std::size_t, pugi::xml_node)>& fill) {
    constexpr std::size_t piece_size = 1024;
    constexpr std::size_t round_size = 16 * piece_size;
    for (std::size_t first = 0; first < count; first += round_size) {
        std::vector<std::string> pieces(round_size / piece_size);
        parallel_for_chunks(std::min(round_size, count - first), piece_size, [&](std::size_t begin, std::size_t end) {
            pugi::xml_document document;
            TextWriter writer;
            for (std::size_t i = begin; i < end; ++i) {
                const pugi::xml_node element = document.append_child(tag);
                fill(first + i, element);
                element.print(writer, "", pugi::format_raw);
                writer.text += '\n';
            }
            pieces[begin / piece_size] = std::move(writer.text);
        });
        for (const std::string& piece : pieces) output.write(piece);
    }
}

void add_data(pugi::xml_node element, const std::string& key, const std::string& value) {
    pugi::xml_node data = element.append_child("data");
    data.append_attribute("key") = key.c_str();
    data.text() = value.c_str();
}

float get_edge_sign(const NetworkEdge& edge) { return edge.r < 0 ? -1 : 1; }

}  // namespace

void write_graphml(Output& output, const Network& network) {
    std::vector<Attribute> attributes{{"name", "string", {}}};
    std::ranges::transform(network.genes, std::back_inserter(attributes[0].fields), replace_control_characters);
    // Two ids may differ only in what was replaced.
    deduplicate_ids(attributes[0].fields, "gene id");
    std::ranges::transform(network.columns, std::back_inserter(attributes), to_attribute);
    const std::vector<std::string>& ids = attributes[0].fields;
    const auto format_key = [](std::size_t attribute) { return "v" + std::to_string(attribute); };

    output.write(R"(<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="r" for="edge" attr.name="r" attr.type="double"/>
<key id="weight" for="edge" attr.name="weight" attr.type="double"/>
<key id="sign" for="edge" attr.name="sign" attr.type="int"/>
)");
    write_elements(output, attributes.size(), "key", [&](std::size_t i, pugi::xml_node key) {
        key.append_attribute("id") = format_key(i).c_str();
        key.append_attribute("for") = "node";
        key.append_attribute("attr.name") = attributes[i].name.c_str();
        key.append_attribute("attr.type") = attributes[i].type;
    });
    output.write("<graph id=\"modules\" edgedefault=\"undirected\">\n");
    write_elements(output, network.nodes.size(), "node", [&](std::size_t i, pugi::xml_node node) {
        const Index gene = network.nodes[i];
        node.append_attribute("id") = ids[gene].c_str();
        for (std::size_t a = 0; a < attributes.size(); ++a) {
            if (!attributes[a].fields[gene].empty()) add_data(node, format_key(a), attributes[a].fields[gene]);
        }
    });
    write_elements(output, network.edges.size(), "edge", [&](std::size_t i, pugi::xml_node element) {
        const NetworkEdge& edge = network.edges[i];
        element.append_attribute("source") = ids[edge.source].c_str();
        element.append_attribute("target") = ids[edge.target].c_str();
        add_data(element, "r", fmt::to_string(edge.r));
        add_data(element, "weight", fmt::to_string(std::abs(edge.r)));
        add_data(element, "sign", fmt::to_string(get_edge_sign(edge)));
    });
    output.write("</graph>\n</graphml>\n");
}

void write_edge_table(Output& output, const Network& network) {
    require_memory(2.0 * sizeof(std::string) * (network.columns.size() + 2) * network.edges.size(), "the edge table",
                   "raise the threshold, or write GraphML");
    std::vector<Index> sources;
    std::vector<Index> targets;
    std::vector<float> r;
    std::vector<float> weight;
    std::vector<float> sign;
    for (const NetworkEdge& edge : network.edges) {
        sources.push_back(edge.source);
        targets.push_back(edge.target);
        r.push_back(edge.r);
        weight.push_back(std::abs(edge.r));
        sign.push_back(get_edge_sign(edge));
    }
    std::vector<Column> columns;
    columns.push_back({"source", gather_elements(network.genes, sources)});
    columns.push_back({"target", gather_elements(network.genes, targets)});
    columns.insert(columns.end(), {{"r", r}, {"weight", weight}, {"sign", sign}});
    for (const Column& column : network.columns) {
        std::visit(
            [&](const auto& fields) {
                columns.push_back({"source_" + column.name, gather_elements(fields, sources)});
                columns.push_back({"target_" + column.name, gather_elements(fields, targets)});
            },
            column.values);
    }
    write_columns(output, columns);
}

}  // namespace gclust

#include "io/xlsx/package.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>

#include "core/fields.hpp"
#include "core/memory.hpp"
#include "io/compression/archive.hpp"
#include "io/data_error.hpp"

namespace gclust::io {
namespace {

/// A part's name is an address, in which `%20` is a space. Some programs write Windows' slashes.
std::string normalize_part_name(std::string_view name) {
    std::string plain;
    for (std::size_t at = 0; at < name.size(); ++at) {
        unsigned char letter = name[at];
        const char* const digits = name.data() + at + 1;
        if (letter == '%' && at + 2 < name.size() && std::from_chars(digits, digits + 2, letter, 16).ptr == digits + 2)
            at += 2;
        plain += static_cast<char>(letter == '\\' ? '/' : letter);
    }
    return to_lower_case(std::string_view(plain).substr(plain.starts_with('/') ? 1 : 0));
}

}  // namespace

std::string Package::find(std::string_view name) const {
    const auto file = std::ranges::find(files, normalize_part_name(name), normalize_part_name);
    return file == files.end() ? "" : *file;
}

Part::Part(const Package& package, std::string_view name) {
    const std::string file = package.find(name);
    if (file.empty()) return;
    bytes_ = extract_file(package.packed, file, Buffer(">"));
    require_memory(7.0 * bytes_.view.size(), "reading this workbook", "save the table as CSV");
    constexpr unsigned keep_spaces = pugi::parse_default | pugi::parse_ws_pcdata_single;
    if (!bytes_.view.empty() && !document_.load_buffer_inplace(bytes_.owner.get(), bytes_.view.size(), keep_spaces))
        throw_data_error("the workbook is damaged at {}; save it again", name);
}

Relationships::Relationships(const Package& package, const std::string& source)
    : directory_(source.substr(0, source.rfind('/') + 1)),
      part_(package, fmt::format("{}_rels/{}.rels", directory_, source.substr(directory_.size()))) {}

std::string Relationships::find_by_id(std::string_view id) const {
    return resolve_target(
        part_.get_root().find_child([&](pugi::xml_node node) { return node.attribute("Id").value() == id; }));
}

std::string Relationships::find_by_type(std::string_view type) const {
    return resolve_target(part_.get_root().find_child([&](pugi::xml_node node) {
        const std::string_view address = node.attribute("Type").value();
        return address.substr(address.rfind('/') + 1) == type;
    }));
}

std::string Relationships::resolve_target(pugi::xml_node relationship) const {
    std::string target = relationship.attribute("Target").value();
    std::ranges::replace(target, '\\', '/');
    return target.empty() ? ""
                          : (std::filesystem::path(directory_) / target).lexically_normal().relative_path().string();
}

}  // namespace gclust::io

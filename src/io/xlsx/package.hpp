#pragma once

#include <pugixml.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/compression/bytes.hpp"

// The zip archive of a workbook, whose parts lead to each other through relationships (ECMA-376, part 2).
namespace gclust::io {

struct Package {
    std::string_view packed;
    std::vector<std::string> files;

    /// The file with this name, in any letter case; empty if there is none.
    std::string find(std::string_view name) const;
};

/// An XML file of the package. It is empty if the package has none of that name.
class Part {
public:
    Part(const Package& package, std::string_view name);
    pugi::xml_node get_root() const { return document_.document_element(); }

private:
    Bytes bytes_;
    pugi::xml_document document_;
};

/// The parts that one part, or with an empty name the package itself, leads to. Each is empty if there is none.
class Relationships {
public:
    Relationships(const Package& package, const std::string& source);
    std::string find_by_id(std::string_view id) const;
    /// `type` is the last word of the type's address, which Strict and Transitional workbooks share.
    std::string find_by_type(std::string_view type) const;

private:
    std::string resolve_target(pugi::xml_node relationship) const;

    std::string directory_;
    Part part_;
};

/// Some programs put a namespace's prefix before every name.
template <class Item>
bool is_named(const Item& item, std::string_view expected_name) {
    const std::string_view name = item.name();
    return name.substr(name.find(':') + 1) == expected_name;
}

inline pugi::xml_node find_child_element(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return is_named(node, name); });
}

}  // namespace gclust::io

#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "gclust/core/field_list.hpp"

namespace gclust {

struct GeneSet {
    std::string name;
    std::string description;  // empty if the file has none
    FieldList members;        // one may repeat
};

struct GeneSets {
    std::vector<GeneSet> sets;  // by name
    /// The members that a GAF file's symbols and synonyms stand for. A synonym of several genes is not among them.
    std::unordered_map<std::string, std::vector<std::string>> aliases = {};
    std::vector<std::string> notes = {};  // what was set aside
    std::vector<std::string> warnings = {};
};

}  // namespace gclust

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gclust {

/// The symbols of some ids. They serve matching and labels; the ids stay the key.
struct GeneNames {
    std::vector<std::string> ids = {};
    std::vector<std::string> symbols = {};  // for each id; empty where it has none

    bool empty() const { return ids.empty(); }
};

/// The symbol of each of `genes`, found by `match_names`, and empty where there is none. Empty without any names.
std::vector<std::string> look_up_symbols(const GeneNames& names, const std::vector<std::string>& genes);

/// Appends `symbol` to the semicolon-separated `group`, for an id that maps to several genes.
void add_to_group(std::string& group, std::string_view symbol);

}  // namespace gclust

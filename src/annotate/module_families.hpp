#pragma once

#include <cstddef>
#include <vector>

#include "gclust/annotate/module_tree.hpp"

namespace gclust {

/// The number of groups of modules that the joins of `tree` with a mean r of at least `min_correlation` leave.
std::size_t count_groups(const ModuleTree& tree, double min_correlation);

/// By module number, the group that the lowest joins of `tree` put it in when they leave `group_count` groups. Groups
/// are numbered from 1 by descending gene count, and a module outside the tree is a group of its own. Entry 0 is 0.
std::vector<Index> cut_module_tree(const ModuleView& view, const ModuleTree& tree, std::size_t group_count);

/// By module number, the family of related modules that it belongs to: the one in the module table if it has any, and
/// otherwise a cut of the modules' tree.
std::vector<Index> get_families(const ModuleView& view, bool is_signed);

/// The tree of all modules that have a usable gene.
ModuleTree find_full_module_tree(const ModuleView& view, bool is_signed);

}  // namespace gclust

#pragma once

#include <span>
#include <vector>

#include "gclust/annotate/module_view.hpp"

namespace gclust {

/// A hierarchy of n modules. Node i is the leaf `modules[i]`, and node n + j is `joins[j]`.
struct ModuleTree {
    struct Join {
        Index left;  // a node; its leaves come just before those of `right`
        Index right;
        double height;  // the mean distance between the modules of one side and those of the other
    };

    std::vector<Index> modules;  // by number, from the first leaf to the last
    std::vector<Join> joins;     // by ascending height, so the root is last

    bool is_leaf(Index node) const { return node < modules.size(); }
    const Join& get_join(Index node) const { return joins[node - modules.size()]; }
};

/// The r between the eigengenes of each pair of `modules`; NaN where undefined. Without samples, the mean of a module's
/// genes replaces its eigengene, with the anticorrelated genes negated.
Matrix correlate_modules(const ModuleView& view, std::span<const Index> modules);

/// Average linkage on 1 - |r|, since the sign of a module with anticorrelated genes is arbitrary; on 1 - r if
/// `is_signed`. A missing r counts as 0. Each subtree is oriented so that the closest outer leaves are adjacent.
ModuleTree link_modules(std::span<const Index> modules, Matrix correlations, bool is_signed = false);

/// The hierarchy of those of `modules` that have a usable gene.
ModuleTree find_module_tree(const ModuleView& view, std::vector<Index> modules, bool is_signed = false);

/// The numbers of all modules, or of `modules`, with related ones side by side: the leaves of their tree, and then
/// those that it lacks. The tree is of at most 2,000, which come first by number; more could not be told apart.
std::vector<Index> order_modules_by_tree(const ModuleView& view, bool is_signed = false);
std::vector<Index> order_modules_by_tree(const ModuleView& view, std::vector<Index> modules, bool is_signed = false);

}  // namespace gclust

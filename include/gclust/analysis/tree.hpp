#pragma once

#include "gclust/analysis/module_data.hpp"
#include "gclust/annotate/module_tree.hpp"

namespace gclust::analysis {

struct TreeRequest {
    bool is_signed = false;                 // opposed eigengenes are far apart, as in WGCNA
    std::vector<std::string> modules = {};  // by name; empty for all
};

struct TreeResult {
    ModuleTree tree;
    std::vector<std::string> names;  // of the leaves, from the first to the last
    std::vector<Index> sizes;        // their genes
    Diagnostics diagnostics;
};

/// `gclust tree`: the hierarchy of modules by their eigengenes.
TreeResult tree(const ModuleData& data, const TreeRequest& request = {}, const Observer& observer = {});

/// A row for each join, from the lowest up: `branch`, `left`, `right`, `height`, `genes` and `modules`.
std::vector<Column> make_tree_columns(const TreeResult& result);

/// One line of Newick. The path between two modules is as long as the height at which they join.
std::string format_newick(const TreeResult& result);

}  // namespace gclust::analysis

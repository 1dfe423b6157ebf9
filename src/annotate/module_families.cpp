#include "annotate/module_families.hpp"

#include <algorithm>
#include <span>

#include "core/disjoint_sets.hpp"

namespace gclust {
namespace {

/// Modules of one family have at least this mean r between their eigengenes, unless the bounds below intervene.
constexpr double family_correlation = 0.45;
/// A reader can survey this many families.
constexpr std::size_t max_family_count = 25;
/// One dominant factor correlates with every eigengene, and would otherwise join all modules. So there is a family for
/// every `max_mean_family_size` modules, up to `min_family_count`.
constexpr std::size_t min_family_count = 5;
constexpr std::size_t max_mean_family_size = 4;

}  // namespace

std::size_t count_groups(const ModuleTree& tree, double min_correlation) {
    const auto is_close = [&](const ModuleTree::Join& join) { return join.height <= 1 - min_correlation; };
    return tree.modules.size() - static_cast<std::size_t>(std::ranges::count_if(tree.joins, is_close));
}

std::vector<Index> cut_module_tree(const ModuleView& view, const ModuleTree& tree, std::size_t group_count) {
    DisjointSets joined(view.members.size());
    std::vector<Index> representatives = tree.modules;  // by node
    const std::size_t join_count = tree.modules.size() - std::min(tree.modules.size(), group_count);
    for (const ModuleTree::Join& join : std::span(tree.joins).first(std::min(join_count, tree.joins.size()))) {
        const Index left = representatives[join.left];
        joined.merge_sets(left, representatives[join.right]);
        representatives.push_back(left);
    }
    std::vector<std::vector<Index>> groups = group_by_label(joined.find_roots());
    groups.erase(groups.begin());  // module 0
    std::ranges::stable_sort(groups, std::greater(), [&](const std::vector<Index>& modules) {
        std::size_t gene_count = 0;
        for (Index module : modules) gene_count += view.members[module].size();
        return gene_count;
    });
    return make_partition_from_groups(groups, view.members.size()).module;
}

ModuleTree find_full_module_tree(const ModuleView& view, bool is_signed) {
    std::vector<Index> modules = make_index_range(view.members.size());
    modules.erase(modules.begin());
    return find_module_tree(view, std::move(modules), is_signed);
}

std::vector<Index> get_families(const ModuleView& view, bool is_signed) {
    if (!view.modules.families.empty()) return view.modules.families;
    const ModuleTree tree = find_full_module_tree(view, is_signed);
    const std::size_t min_count = std::min(min_family_count, tree.modules.size() / max_mean_family_size);
    return cut_module_tree(view, tree, std::clamp(count_groups(tree, family_correlation), min_count, max_family_count));
}

}  // namespace gclust

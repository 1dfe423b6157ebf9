#include "gclust/clustering/curvature/components.hpp"

#include <algorithm>
#include <cmath>

#include "core/disjoint_sets.hpp"
#include "gclust/core/partition.hpp"

namespace gclust {

std::vector<MergeEdge> find_merge_edges(std::span<const Link> links, const std::vector<double>& curvature) {
    std::vector<Index> sorted_genes = make_index_range(curvature.size());
    std::erase_if(sorted_genes, [&](Index gene) { return std::isnan(curvature[gene]); });
    std::stable_sort(sorted_genes.begin(), sorted_genes.end(),
                     [&](Index a, Index b) { return curvature[a] > curvature[b]; });
    const auto never = static_cast<Index>(sorted_genes.size());
    const std::vector<Index> rank =
        scatter_elements(make_index_range(sorted_genes.size()), sorted_genes, curvature.size(), never);

    // A link counts from the turn of its later gene.
    std::vector<std::vector<Index>> earlier(sorted_genes.size());
    for (const Link& link : links) {
        const auto [first, last] = std::minmax(rank[link.a], rank[link.b]);
        if (last != never) earlier[last].push_back(first);
    }
    std::vector<MergeEdge> bridges;
    DisjointSets components(sorted_genes.size());
    for (Index last = 0; last < never; ++last) {
        for (Index first : earlier[last]) {
            if (components.merge_sets(first, last))
                bridges.push_back({sorted_genes[first], sorted_genes[last], curvature[sorted_genes[last]]});
        }
    }
    return bridges;
}

std::vector<CurvatureComponent> find_curvature_components(std::size_t genes, std::span<const MergeEdge> bridges,
                                                          double tcurv) {
    DisjointSets sets(genes);
    // By root: the level at which an island took its present form, or NaN for a single gene.
    std::vector<double> formed(genes, missing);
    auto bridge = bridges.begin();
    const auto apply_merge_edge = [&] {
        const Index a = sets.find_root(bridge->a), b = sets.find_root(bridge->b);
        // Genes that emerge together are no island of their own.
        const bool a_stood = formed[a] > bridge->level, b_stood = formed[b] > bridge->level;
        sets.merge_sets(a, b);
        formed[sets.find_root(a)] = a_stood == b_stood ? bridge->level : formed[a_stood ? a : b];
        return a_stood && b_stood;
    };
    for (; bridge != bridges.end() && bridge->level >= tcurv; ++bridge) apply_merge_edge();

    std::vector<std::vector<Index>> groups = group_by_label(sets.find_roots(), 2);
    sort_by_size(groups);
    std::vector<CurvatureComponent> components;
    components.reserve(groups.size());
    for (auto& group : groups) components.push_back({.genes = group, .split_threshold = formed[group.front()]});

    // By root: the island that has not merged yet, if any.
    std::vector<CurvatureComponent*> unmerged(genes);
    for (CurvatureComponent& component : components) unmerged[component.genes.front()] = &component;
    for (; bridge != bridges.end(); ++bridge) {
        CurvatureComponent* const sides[] = {unmerged[sets.find_root(bridge->a)], unmerged[sets.find_root(bridge->b)]};
        const bool merged = apply_merge_edge();
        CurvatureComponent*& joined = unmerged[sets.find_root(bridge->a)] = nullptr;
        for (CurvatureComponent* side : sides) {
            if (side != nullptr && merged) side->merge_threshold = bridge->level;
            if (side != nullptr && !merged) joined = side;
        }
    }
    return components;
}

}  // namespace gclust

#include "clustering/mmc/problem.hpp"

#include <algorithm>

#include "core/disjoint_sets.hpp"
#include "correlation/pair_counts.hpp"

namespace gclust {

Problem make_problem(const TileSource& source, const TileSource& screen, const Affinity& affinity,
                     std::vector<Index> genes, std::uint64_t seed) {
    constexpr std::size_t pairs_per_gene = 24;
    constexpr double min_pair_count = 1e5, below_all = -2;
    const double target_pair_count = compute_pair_budget(genes.size(), pairs_per_gene, min_pair_count);
    const double all = static_cast<double>(genes.size() * (genes.size() - 1)) / 2,
                 share = std::min(1.0, target_pair_count / all);
    const double threshold = all <= 2 * target_pair_count
                                 ? below_all
                                 : PairCounts(screen, genes, affinity.is_signed).find_threshold(target_pair_count);
    LinkSampler sampler(genes.size(), {threshold, affinity.is_signed}, share, seed);
    Neighbours neighbours = find_neighbours(screen, genes, {pairs_per_gene, affinity.is_signed},
                                            [&](const Tile& tile) { sampler.add(tile); });
    Problem problem{source,
                    screen,
                    affinity,
                    std::move(genes),
                    std::move(neighbours),
                    {std::move(sampler).finish(), static_cast<float>(threshold), share},
                    {}};
    for (const auto& list : problem.neighbours) {
        const double weakest = affinity.is_signed ? -1 : 0;
        problem.gene_top.push_back(
            static_cast<float>(affinity.compute_closeness(list.empty() ? weakest : list.front().r)));
    }
    problem.top = *std::max_element(problem.gene_top.begin(), problem.gene_top.end());
    return problem;
}

std::vector<Index> find_representatives(const Problem& problem) {
    DisjointSets copies(problem.genes.size());
    for (Index gene = 0; gene < problem.genes.size(); ++gene) {
        for (const auto [other, r] : problem.neighbours[gene]) {
            if (copies.find_root(gene) == copies.find_root(other)) continue;
            if (reaches_threshold(problem.screen, problem.genes, {gene, other, r},
                                  {min_duplicate_correlation, problem.affinity.is_signed}))
                copies.merge_sets(gene, other);
            // Rounding may rank a near-copy above a copy.
            if (get_strength(r, problem.affinity.is_signed) <
                min_duplicate_correlation - problem.screen.get_max_error())
                break;
        }
    }
    return copies.find_roots();
}

}  // namespace gclust

#include "clustering/curvature/cluster_score.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace gclust {
namespace {

constexpr std::size_t min_cluster_size = 3;
constexpr double nearly_all = 0.9;
/// One cluster alone scores 0, so each gene in a cluster adds a little.
constexpr double score_per_gene = 0.05;

/// What the triangles that chance makes would add as clusters of three: their expected number, and four deviations.
double score_null_triangles(double chance_degree, double clustered) {
    const double expected = std::pow(chance_degree, 3) / 6;
    return (expected + 4 * std::sqrt(expected)) * min_cluster_size * std::log(clustered / min_cluster_size);
}

}  // namespace

ClusterScore::ClusterScore(const Partition& near_cliques, const Partition& one_factor_groups) : blocks_(near_cliques) {
    for (const auto& genes : near_cliques.get_members())
        divisible_from_.push_back(nearly_all * static_cast<double>(genes.size()));
    const auto last_clique = static_cast<Index>(divisible_from_.size() - 1);
    for (std::size_t gene = 0; gene < one_factor_groups.module.size(); ++gene) {
        if (const Index group = one_factor_groups.module[gene]; group != 0) blocks_.module[gene] = last_clique + group;
    }
    divisible_from_.resize(divisible_from_.size() + one_factor_groups.module_count(),
                           std::numeric_limits<double>::infinity());
    divisible_from_[0] = 0;
}

std::vector<double> ClusterScore::compute_defragmented_sizes(const std::vector<std::vector<Index>>& clusters) const {
    std::map<Index, std::vector<double>> by_block;
    for (const auto& genes : clusters) {
        if (genes.size() < min_cluster_size) continue;
        // A block that most of the genes are in is that of the middle one, once they are sorted.
        std::vector<Index> blocks = gather_elements(blocks_.module, genes);
        std::ranges::nth_element(blocks, blocks.begin() + static_cast<std::ptrdiff_t>(blocks.size() / 2));
        const Index middle = blocks[blocks.size() / 2];
        const auto size = static_cast<double>(genes.size());
        by_block[static_cast<double>(std::ranges::count(blocks, middle)) >= nearly_all * size ? middle : 0].push_back(
            size);
    }
    std::vector<double> all;
    for (auto& [block, sizes] : by_block) {
        if (const double sum = std::accumulate(sizes.begin(), sizes.end(), 0.0); sum < divisible_from_[block])
            sizes = {sum};
        all.insert(all.end(), sizes.begin(), sizes.end());
    }
    return all;
}

double ClusterScore::operator()(const std::vector<std::vector<Index>>& clusters, double null_links) const {
    const std::vector<double> sizes = compute_defragmented_sizes(clusters);
    if (sizes.empty()) return 0;
    const double clustered = std::accumulate(sizes.begin(), sizes.end(), 0.0);
    double evenness = 0;
    for (double size : sizes) evenness += size * std::log(clustered / size);
    const double chance_degree = 2 * null_links / static_cast<double>(blocks_.module.size());
    const double chance_links = clustered * chance_degree / 2;
    return evenness + score_per_gene * clustered - chance_links - score_null_triangles(chance_degree, clustered);
}

}  // namespace gclust

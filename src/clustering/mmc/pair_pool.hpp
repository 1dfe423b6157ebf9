#pragma once

#include <vector>

#include "clustering/mmc/problem.hpp"
#include "clustering/modularity/graph.hpp"

namespace gclust {

/// A stand-in for all pairs that holds at every sigma: the strongest pairs, each gene's neighbours, and a random sample
/// of the rest, scaled up. Where sigma is small the first two hold nearly all the weight; where it is large the weights
/// are so even that the sample estimates them well. A small table's pool is all of its pairs.
class PairPool {
public:
    PairPool(const Problem& problem, std::uint64_t seed);

    /// The estimate of Q over all pairs. Labels are below the number of genes.
    double estimate_modularity(std::span<const Index> labels, double sigma) const;

    /// A small graph that is right about Q, though not about genes too weak to affect it.
    WeightedGraph build_coarse_graph(double sigma) const;
    /// A graph that is right about each gene, however weak.
    WeightedGraph build_fine_graph(double sigma) const;

private:
    struct Pair {
        Index a;
        Index b;
    };

    /// Calls `visit(pair index, weight)` for each pair, or for those from `begin` to `end`.
    template <class Visit>
    void for_each_weight(double sigma, Visit visit, std::size_t begin = 0, std::size_t end = SIZE_MAX) const;
    /// Keeps a weight under `min_weight` with a chance in proportion, as `min_weight`, so that sums stay unbiased.
    void subsample_edge(std::size_t pair, double weight, double min_weight, std::vector<Edge>& edges) const;

    const Problem& problem_;
    std::vector<Pair> pairs_;
    std::vector<float> closeness_;
    std::vector<float> draws_;  // uniform, to thin by, and the same at every sigma, which keeps the curve smooth
    std::size_t first_sampled_ = 0;
    double pairs_per_sample_ = 1;
};

}  // namespace gclust

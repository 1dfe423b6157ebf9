#pragma once

#include <vector>

#include "gclust/core/partition.hpp"

namespace gclust {

/// Scores a set of clusters, for the choice of thresholds. Genes are numbered by their place among the usable ones.
///
/// The score is the sum of s log(S / s) over clusters of s >= 3 genes that hold S in all, which favours many genes in
/// many clusters. High thresholds break even a uniform block of genes into fragments, so those count as one cluster.
class ClusterScore {
public:
    /// `near_cliques` may truly consist of several clusters, if those hold nearly all of one. `one_factor_groups` may
    /// not.
    ClusterScore(const Partition& near_cliques, const Partition& one_factor_groups);

    double operator()(const std::vector<std::vector<Index>>& clusters, double null_links) const;

private:
    std::vector<double> compute_defragmented_sizes(const std::vector<std::vector<Index>>& clusters) const;

    Partition blocks_;
    std::vector<double> divisible_from_;  // by block: how many of its genes its clusters must hold to count apart
};

}  // namespace gclust

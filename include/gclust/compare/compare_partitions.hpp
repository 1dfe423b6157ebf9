#pragma once

#include <vector>

#include "gclust/core/partition.hpp"

namespace gclust {

struct Match {
    Index module = 0;  // 0 if none of the genes has a module in the other partition
    std::size_t size = 0;
    std::size_t shared = 0;
    double jaccard = 0;
};

/// Pairs are together if they share a module. Genes in no module are apart from all genes, each other included.
struct Comparison {
    double ari = missing;            // Hubert and Arabie's adjusted Rand index; 1 if the two agree on every pair
    double pair_accuracy = missing;  // the share of pairs that both keep together or both keep apart
    double pair_f1 = missing;        // the pairs together in both, over the mean number together in each
    std::vector<Match> matches;      // by the reference's module number; entry 0 is unused
};

/// Compares two partitions of the same genes. The best match has the highest Jaccard index, and then the lowest number.
Comparison compare_partitions(const Partition& reference, const Partition& other);

}  // namespace gclust

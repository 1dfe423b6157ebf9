#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "core/random.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust {

inline double count_pairs_among(std::size_t count) {
    return static_cast<double>(count) * (static_cast<double>(count) - 1) / 2;
}

/// At most `count` of the genes, to estimate their pairs by. The same genes always give the same sample.
inline std::vector<Index> draw_gene_sample(std::span<const Index> genes, std::size_t count) {
    std::vector<Index> sample(genes.begin(), genes.end());
    Random(0).shuffle(sample);
    sample.resize(std::min(genes.size(), count));
    return sample;
}

}  // namespace gclust

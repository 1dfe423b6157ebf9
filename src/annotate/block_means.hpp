#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// The mean strength of the gene pairs between each two blocks, as a symmetric matrix; NaN where there is no pair.
/// `block[i]` is the block of `genes[i]`, and is non-decreasing. A gene is not paired with itself. If `signs` is not
/// empty, the strengths of `genes[i]` are multiplied by `signs[i]`.
Matrix compute_block_means(const TileSource& source, std::span<const Index> genes, std::span<const Index> block,
                           bool is_signed, std::vector<float> signs = {});

}  // namespace gclust

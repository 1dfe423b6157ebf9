#pragma once

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

// Dot products of unit vectors that are rounded to 16 bits, which take half the memory and little over half the time.

Panel pack_rounded(const MatrixView& unit_vectors, std::span<const Index> genes);

/// Fills a tile from two such panels of `depth` samples. Whole numbers add alike in any order, on any processor.
void multiply_rounded(const Panel& rows, const Panel& columns, std::size_t depth, float* tile);

/// The standard deviation of such a product's error: each vector adds the variance of a rounding, 1/12 of a step
/// squared.
inline constexpr double typical_rounding_error = 1.25e-5;

/// The most by which such a product can be wrong.
double get_max_rounding_error(std::size_t depth);

}  // namespace gclust

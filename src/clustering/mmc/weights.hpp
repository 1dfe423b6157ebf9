#pragma once

#include <span>

#include "gclust/clustering/mmc/affinity.hpp"
#include "gclust/correlation/tiles.hpp"

namespace gclust {

/// exp(beta * (closeness - top)) for closenesses of at most `top`. NaN, and what float cannot hold, give 0.
void exponentiate_closeness(std::span<const float> closeness, float top, float beta, float* weights);

/// Adds each column's weights to its entry of `sums`. A column's entry of `tops`, its highest closeness, gets the
/// weight 1. Both have `tile_size` entries.
void add_weights(const Tile& tile, const Affinity& affinity, float beta, const float* tops, double* sums);

/// out = matrix * in, for a square matrix.
void multiply_dense(const float* matrix, std::span<const double> in, std::span<double> out);

}  // namespace gclust

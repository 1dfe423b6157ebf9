#pragma once

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// Pairs of samples are counted in 32 bits.
inline constexpr std::size_t max_kendall_samples = 65536;

/// Fills a tile with Kendall's tau-b, from panels whose gaps are NaN.
void fill_kendall_tile(const Profiles& profiles, const Panel& rows, const Panel& columns, float* tile);

}  // namespace gclust

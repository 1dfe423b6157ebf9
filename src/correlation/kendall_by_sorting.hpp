#pragma once

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// From about this many samples on, sorting is quicker than counting a bit for each pair of samples.
inline constexpr std::size_t min_samples_for_sorting = 3000;

/// Kendall's tau-b in a time that grows with the samples, not with their square. The profiles are those of ranks, with
/// at most `max_kendall_samples`. A table that is wider than long keeps each tau, so that later passes cost nothing.
std::unique_ptr<TileSource> make_kendall_sorting_source(Profiles profiles);

}  // namespace gclust

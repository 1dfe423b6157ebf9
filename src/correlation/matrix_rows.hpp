#pragma once

#include <functional>
#include <span>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// Passes the whole matrix to `consume(first row index, row-major values)` in table order, one band at a time. The
/// diagonal is 1 for usable genes, and all values are in [-1, 1].
void stream_matrix(const TileSource& source, const std::function<void(std::size_t, std::span<const float>)>& consume);

}  // namespace gclust

#pragma once

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// Fills a tile with the dot products of two panels of `depth` samples.
void multiply_panels(const Panel& rows, const Panel& columns, std::size_t depth, float* tile);

}  // namespace gclust

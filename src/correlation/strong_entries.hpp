#pragma once

#include <cstdint>
#include <span>

#include "gclust/correlation/tiles.hpp"

namespace gclust {

/// The entries of a tile (row * tile_size + column) whose strength exceeds the threshold of their row or column. Each
/// threshold array has `tile_size` elements. The result is valid until the thread's next call.
std::span<const std::uint16_t> find_strong_entries(const Tile& tile, const float* row_floors,
                                                   const float* column_floors, bool is_signed);

}  // namespace gclust

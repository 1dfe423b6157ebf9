#pragma once

#include <cstddef>

namespace gclust {

/// Writes a tile's rows as the columns of another. Both counts are rounded up to a multiple of 4.
void transpose_tile(const float* from, std::size_t rows, std::size_t columns, float* to);

}  // namespace gclust

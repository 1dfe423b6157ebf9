#pragma once

#include <cmath>
#include <span>

#include "gclust/models/cells/cell_model.hpp"

namespace gclust {

/// From 2^23 on every float is whole, so adding that rounds. Unlike `floor`, this is vectorised on the oldest x86-64.
inline bool is_whole(float value) {
    const float size = std::abs(value);
    const bool is_small = size < 0x1p23F, is_rounded = (size + 0x1p23F) - 0x1p23F != size;
    return !(is_small && is_rounded);
}

/// Classifies the matrix by its first cells.
CellValues recognise_cell_values(const MatrixView& sparse);

/// Converts one cell's values to log(1 + count). A cell whose kind is identifiable may differ from `majority_kind`.
/// Throws a DataError for a missing or negative value, and for a cell that cannot be converted to the scale of the
/// others.
void convert_to_log_counts(CellValues majority_kind, std::span<float> values);

}  // namespace gclust

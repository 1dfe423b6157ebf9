#pragma once

#include <vector>

#include "gclust/core/matrix_view.hpp"

namespace gclust {

// Lazy views, computed from another view on each read. Missing values propagate, except in `map_columns`.

/// A selection from a sparse view is sparse.
MatrixView select_rows(const MatrixView& view, std::vector<Index> rows);
MatrixView select_columns(MatrixView view, std::vector<Index> columns);

/// Applies `change(row index, values)` to each row. `change` must be thread-safe.
MatrixView transform_rows(const MatrixView& view, std::function<void(Index, std::span<double>)> change);

/// value * scale + offset, with one of each for every column.
MatrixView scale_columns(const MatrixView& view, std::vector<double> scales, std::vector<double> offsets);

/// log2(value + pseudocount); missing where that sum is not positive.
MatrixView apply_log2(const MatrixView& view, double pseudocount = 0);

/// Subtracts from each row the mean of its observed values.
MatrixView centre_rows(const MatrixView& view);

/// A linear map of the samples, such as whitening: column j is a row's dot product with row j of `map`. A missing value
/// is treated as 0, the mean of a centred row.
MatrixView map_columns(const MatrixView& view, Matrix map);

}  // namespace gclust

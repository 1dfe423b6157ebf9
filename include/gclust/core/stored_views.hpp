#pragma once

#include <cstdint>
#include <variant>

#include "gclust/core/matrix_view.hpp"

namespace gclust {

// Views of values that are stored elsewhere. None copies them.

/// The storage order: row-major, as in numpy and CSR, or column-major, as in R and CSC. The other layout with rows and
/// columns swapped views the transpose.
enum class Layout { by_row, by_column };

struct Shape {
    std::size_t rows;
    std::size_t columns;
    Layout layout;
};

using StoredValues = std::variant<std::span<const double>, std::span<const float>>;
using StoredIndices = std::variant<std::span<const std::int32_t>, std::span<const std::int64_t>>;

/// Keeps a view's arrays alive. If it is null, the caller must keep them alive.
using Owner = std::shared_ptr<const void>;

/// Throws a DataError if `values` do not fill the shape.
MatrixView view_dense(const Shape& shape, StoredValues values, Owner owner = nullptr);

/// Compressed rows or columns. What is not listed is 0.
struct SparseArrays {
    StoredValues values;
    StoredIndices indices;  // each value's index in its row or column, ascending
    StoredIndices starts;   // where each row or column starts in both, and where the last ends
};

/// Throws a DataError if the arrays do not fit each other and the shape.
MatrixView view_sparse(const Shape& shape, const SparseArrays& arrays, Owner owner = nullptr);

/// Sparse columns that are fetched each time they are read, as from a file. Reading any rows takes a pass over them
/// all.
MatrixView view_sparse_columns(std::size_t rows, std::size_t columns, MatrixView::ColumnReader fetch);

/// Fills `block` with consecutive rows from `first` on.
using RowFetcher = std::function<void(std::size_t first, std::span<double> block)>;

/// Rows that are fetched each time they are read, as from a file. One thread at a time calls `fetch`.
MatrixView view_streamed(std::size_t rows, std::size_t columns, RowFetcher fetch);

}  // namespace gclust

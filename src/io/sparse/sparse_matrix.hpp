#pragma once

#include <functional>
#include <span>
#include <vector>

#include "gclust/core/matrix_view.hpp"

namespace gclust::io {

/// The values of a file, with genes in rows.
struct SparseMatrix {
    std::size_t genes = 0;
    std::size_t cells = 0;
    /// As `MatrixView::read_columns`. If `double_values` is given, it gets the same values before they were rounded to
    /// floats.
    std::function<void(std::size_t first, std::size_t count, SparseBlock& block, std::vector<double>* double_values)>
        read = {};
    /// Replaces `read` for dense values in memory.
    MatrixView in_memory = {};

    MatrixView get_view() const;
    /// The submatrix in double precision. `rows` and `columns` must be ascending.
    Matrix to_dense(std::span<const Index> rows, std::span<const Index> columns) const;
};

/// Establishes the invariants of `SparseBlock` by summing duplicate entries, and removes explicit zeros. Throws for a
/// row index >= `genes`. `first` is the index of the block's first cell, for messages.
void canonicalize_block(SparseBlock& block, std::vector<double>* double_values, std::size_t genes, std::size_t first);

}  // namespace gclust::io

#pragma once

#include "bindings/value.hpp"
#include "io/sparse/sparse_matrix.hpp"

// The caller's arrays as matrices with genes in rows. Unless `is_transposed`, those are the caller's rows.
namespace gclust::bindings {

MatrixView view_array(const Array& array, bool is_transposed);

/// Vectors of one length side by side, as in a data frame.
MatrixView view_columns(std::vector<Array> columns, std::size_t rows, bool is_transposed);

inline io::SparseMatrix wrap_dense_matrix(const MatrixView& view) {
    return {view.get_row_count(), view.get_column_count(), nullptr, view};
}

/// `sparse` is a record of a compressed matrix's `values`, `indices`, `starts` and `shape`, and of whether it is
/// `by_row`. The indices may come in any order, and repeats add up.
io::SparseMatrix borrow_sparse(const Value& sparse, bool is_transposed);

}  // namespace gclust::bindings

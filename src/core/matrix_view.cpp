#include "gclust/core/matrix_view.hpp"

#include <algorithm>
#include <numeric>

#include "core/parallel.hpp"
#include "gclust/core/stored_views.hpp"

namespace gclust {
namespace {

/// 128 kB of doubles, which leaves room in any second-level cache.
constexpr std::size_t block_values = 16384;
/// Some tens of megabytes of single cells.
constexpr std::size_t sparse_block_columns = 2048;

std::vector<Index> make_indices_between(std::size_t begin, std::size_t end) {
    std::vector<Index> indices(end - begin);
    std::iota(indices.begin(), indices.end(), static_cast<Index>(begin));
    return indices;
}

}  // namespace

MatrixView::MatrixView(std::size_t rows, std::size_t columns, Reader reader, ColumnReader column_reader)
    : rows_(rows),
      columns_(columns),
      reader_(std::make_shared<const Reader>(std::move(reader))),
      column_reader_(column_reader ? std::make_shared<const ColumnReader>(std::move(column_reader)) : nullptr) {}

MatrixView::MatrixView(const Matrix& matrix)
    : MatrixView(view_dense({matrix.get_row_count(), matrix.get_column_count(), Layout::by_row}, matrix.values(),
                            matrix.get_owner())) {}

Matrix MatrixView::read(std::span<const Index> rows) const {
    Matrix block = Matrix::make_uninitialised(rows.size(), columns_);
    read(rows, block.values());
    return block;
}

std::size_t get_block_row_count(const MatrixView& view) { return block_values / (view.get_column_count() + 1) + 1; }

void for_each_block(const MatrixView& view, const std::function<void(Index, Matrix&)>& visit) {
    parallel_for_chunks(view.get_row_count(), get_block_row_count(view), [&](std::size_t begin, std::size_t end) {
        Matrix block = view.read(make_indices_between(begin, end));
        visit(static_cast<Index>(begin), block);
    });
}

void for_each_sparse_block(const MatrixView& view, const std::function<void(std::size_t, SparseBlock&)>& visit) {
    SparseBlock block;
    for (std::size_t first = 0; first < view.get_column_count(); first += sparse_block_columns) {
        view.read_columns(first, std::min(sparse_block_columns, view.get_column_count() - first), block);
        visit(first, block);
    }
}

Matrix to_matrix(const MatrixView& view) {
    Matrix matrix = Matrix::make_uninitialised(view.get_row_count(), view.get_column_count());
    parallel_for_chunks(view.get_row_count(), get_block_row_count(view), [&](std::size_t begin, std::size_t end) {
        view.read(make_indices_between(begin, end),
                  matrix.values().subspan(begin * view.get_column_count(), (end - begin) * view.get_column_count()));
    });
    return matrix;
}

}  // namespace gclust

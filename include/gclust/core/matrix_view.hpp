#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Consecutive columns of a sparse matrix. A column lists a row at most once, in any order, and what it omits is 0.
struct SparseBlock {
    std::vector<std::size_t> starts = {0};  // where each column starts in the other two, and where the last ends
    std::vector<Index> rows = {};
    std::vector<float> values = {};

    std::size_t get_column_count() const { return starts.size() - 1; }
};

/// Read-only access to rows as doubles, however they are stored or computed. A missing value is `missing`. A view is
/// cheap to copy and shares ownership of its values, which must not be modified while it is in use.
class MatrixView {
public:
    /// Fills `block` with `rows` in row-major order. Must be thread-safe and accept rows in any order.
    using Reader = std::function<void(std::span<const Index> rows, std::span<double> block)>;
    /// Replaces `block` with `count` columns from `first` on. Must be thread-safe. Ascending order is fastest.
    using ColumnReader = std::function<void(std::size_t first, std::size_t count, SparseBlock& block)>;

    MatrixView() = default;
    MatrixView(std::size_t rows, std::size_t columns, Reader reader, ColumnReader column_reader = nullptr);
    /// Shares the matrix's values.
    MatrixView(const Matrix& matrix);  // NOLINT(google-explicit-constructor)

    std::size_t get_row_count() const { return rows_; }
    std::size_t get_column_count() const { return columns_; }

    void read(std::span<const Index> rows, std::span<double> block) const {
        if (!block.empty()) (*reader_)(rows, block);
    }
    void read(Index row, std::span<double> values) const { read({&row, 1}, values); }
    Matrix read(std::span<const Index> rows) const;

    /// A sparse view also provides column access, which single-cell code uses. Its row access may be slow.
    bool is_sparse() const { return column_reader_ != nullptr; }
    void read_columns(std::size_t first, std::size_t count, SparseBlock& block) const {
        (*column_reader_)(first, count, block);
    }

private:
    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::shared_ptr<const Reader> reader_;
    std::shared_ptr<const ColumnReader> column_reader_;
};

/// The number of rows in a cache-sized block.
std::size_t get_block_row_count(const MatrixView& view);

/// Calls `visit(first row, block)` in parallel for consecutive blocks of `get_block_row_count` rows. `visit` may modify
/// its block.
void for_each_block(const MatrixView& view, const std::function<void(Index, Matrix&)>& visit);

/// Calls `visit(first column, block)` for consecutive blocks of a sparse view, in order and on this thread.
void for_each_sparse_block(const MatrixView& view, const std::function<void(std::size_t, SparseBlock&)>& visit);

/// A copy of all the values.
Matrix to_matrix(const MatrixView& view);

}  // namespace gclust

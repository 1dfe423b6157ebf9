#include "gclust/core/matrix.hpp"

#include <algorithm>
#include <numeric>

namespace gclust {

Matrix::Matrix(std::size_t rows, std::size_t columns, double value) : Matrix(make_uninitialised(rows, columns)) {
    std::ranges::fill(values(), value);
}

Matrix::Matrix(const Matrix& other) : Matrix(make_uninitialised(other.rows_, other.columns_)) {
    std::ranges::copy(other.values(), values_.get());
}

void Matrix::swap(Matrix& other) noexcept {
    std::swap(rows_, other.rows_);
    std::swap(columns_, other.columns_);
    values_.swap(other.values_);
}

Matrix Matrix::make_uninitialised(std::size_t rows, std::size_t columns) {
    Matrix matrix;
    matrix.rows_ = rows;
    matrix.columns_ = columns;
    matrix.values_.reset(new double[rows * columns]);
    return matrix;
}

std::vector<Index> make_index_range(std::size_t count) {
    std::vector<Index> indices(count);
    std::iota(indices.begin(), indices.end(), 0);
    return indices;
}

}  // namespace gclust

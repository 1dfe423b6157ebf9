#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace gclust {

/// The index of a gene, sample or module.
using Index = std::uint32_t;

/// A missing value, and any number that is undefined.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// A row-major matrix of doubles. Copies are deep.
class Matrix {
public:
    Matrix() = default;
    Matrix(std::size_t rows, std::size_t columns, double value = 0);
    /// Leaves the values uninitialised, so that the threads that fill a large matrix also share its page faults.
    static Matrix make_uninitialised(std::size_t rows, std::size_t columns);
    Matrix(const Matrix& other);
    Matrix(Matrix&& other) noexcept { swap(other); }
    Matrix& operator=(Matrix other) noexcept {
        swap(other);
        return *this;
    }
    ~Matrix() = default;

    std::size_t get_row_count() const { return rows_; }
    std::size_t get_column_count() const { return columns_; }
    double& operator()(std::size_t row, std::size_t column) { return values_.get()[row * columns_ + column]; }
    double operator()(std::size_t row, std::size_t column) const { return values_.get()[row * columns_ + column]; }
    std::span<double> get_row(std::size_t row) { return {values_.get() + row * columns_, columns_}; }
    std::span<const double> get_row(std::size_t row) const { return {values_.get() + row * columns_, columns_}; }
    std::span<double> values() { return {values_.get(), rows_ * columns_}; }
    std::span<const double> values() const { return {values_.get(), rows_ * columns_}; }

    /// Shared ownership of the values, which a view uses to outlive the matrix.
    std::shared_ptr<const void> get_owner() const { return values_; }

private:
    void swap(Matrix& other) noexcept;

    std::size_t rows_ = 0;
    std::size_t columns_ = 0;
    std::shared_ptr<double[]> values_;
};

/// 0, 1, ... count - 1.
std::vector<Index> make_index_range(std::size_t count);

/// The items at `indices`, in that order.
template <class T>
std::vector<T> gather_elements(const std::vector<T>& items, std::span<const Index> indices) {
    std::vector<T> picked;
    picked.reserve(indices.size());
    for (Index index : indices) picked.push_back(items[index]);
    return picked;
}

/// The inverse of `gather_elements`: `count` elements, with `items` at `indices` and `other` elsewhere.
template <class T>
std::vector<T> scatter_elements(const std::vector<T>& items, std::span<const Index> indices, std::size_t count,
                                T other) {
    std::vector<T> placed(count, other);
    for (std::size_t i = 0; i < indices.size(); ++i) placed[indices[i]] = items[i];
    return placed;
}

}  // namespace gclust

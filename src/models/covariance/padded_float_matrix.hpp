#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Floats stored row by row. Each row is padded with zeros to whole cache lines, so kernels have no ragged end.
class PaddedFloatMatrix {
public:
    static constexpr std::size_t floats_per_cache_line = 16;

    PaddedFloatMatrix() = default;
    /// All zero.
    PaddedFloatMatrix(std::size_t count, std::size_t width);
    /// For a caller that writes every row in full.
    static PaddedFloatMatrix make_uninitialised(std::size_t count, std::size_t width);

    std::size_t size() const { return count_; }
    std::size_t get_width() const { return width_; }
    std::size_t get_stride() const {
        return (width_ + floats_per_cache_line - 1) / floats_per_cache_line * floats_per_cache_line;
    }
    /// With its padding.
    std::span<float> operator[](std::size_t row) { return {values_.get() + row * get_stride(), get_stride()}; }
    std::span<const float> operator[](std::size_t row) const {
        return {values_.get() + row * get_stride(), get_stride()};
    }

    /// Rows `first` to `first + count`, sharing their values with these.
    PaddedFloatMatrix slice_rows(std::size_t first, std::size_t count) const;
    PaddedFloatMatrix gather_rows(std::span<const Index> rows) const;
    PaddedFloatMatrix make_transpose() const;

private:
    std::size_t count_ = 0;
    std::size_t width_ = 0;
    std::shared_ptr<float> values_;
};

/// The rows that one thread takes at a time: they stay in its cache.
inline constexpr std::size_t rows_per_block = 256;

/// a b
PaddedFloatMatrix multiply_matrices(const PaddedFloatMatrix& a, const PaddedFloatMatrix& b);
/// a' b
PaddedFloatMatrix compute_cross_product(const PaddedFloatMatrix& a, const PaddedFloatMatrix& b);

/// Multiplies each column by its entry of `scales`, and scales each row to unit length.
void scale_columns(PaddedFloatMatrix& rows, std::span<const float> scales);

/// The mean r^2 over the pairs of two or more unit rows.
double compute_mean_squared_r(const PaddedFloatMatrix& rows);

// These take whole rows, padding included.
float dot(std::span<const float> a, std::span<const float> b);
/// sum += factor * values
void add_scaled(std::span<float> sum, float factor, std::span<const float> values);
/// Scales to unit length, unless all are 0. Returns the length before.
float normalise(std::span<float> values);
/// Leaves what a unit row holds beyond the unit row `factor`, at unit length.
void project_out_factor(std::span<const float> factor, std::span<float> row);
/// sum += weight_of(row) * rows[row], for each of `some`. Those lie scattered, so the next ones are fetched ahead.
template <class Weight>
void add_rows(std::span<float> sum, const PaddedFloatMatrix& rows, std::span<const Index> some, Weight get_weight) {
    constexpr std::size_t ahead = 4;
    for (std::size_t i = 0; i < some.size(); ++i) {
        const auto later = rows[some[std::min(i + ahead, some.size() - 1)]];
        for (std::size_t at = 0; at < later.size(); at += PaddedFloatMatrix::floats_per_cache_line)
            __builtin_prefetch(&later[at]);
        add_scaled(sum, get_weight(some[i]), rows[some[i]]);
    }
}
/// Writes the positions at which |value| is above its floor, and returns how many there are.
std::size_t find_indices_above(std::span<const float> values, std::span<const float> floors, Index* positions);

}  // namespace gclust

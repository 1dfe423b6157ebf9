#include "models/covariance/padded_float_matrix.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "core/parallel.hpp"
#include "correlation/packing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/covariance/padded_float_matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, PaddedFloatMatrix::floats_per_cache_line>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

// The sums fill three quarters of the registers, of which x86 has 16 before AVX-512, and others 32.
constexpr std::size_t block_rows = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 4 : 8;

/// Unlike the tile engine's kernel, this reads both sides where they lie: each is used too few times to repay packing.
template <std::size_t vectors>
HWY_INLINE void multiply_strip(const float* a, std::size_t row_step, std::size_t depth_step, const PaddedFloatMatrix& b,
                               std::size_t column, bool adds, PaddedFloatMatrix& out) {
    const Floats d;
    const std::size_t depth = b.size(), b_stride = b.get_stride();
    for (std::size_t first = 0; first < out.size(); first += block_rows) {
        // A short last block repeats its last row.
        const float* rows[block_rows];
        hn::Vec<Floats> sums[block_rows][vectors];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < block_rows; ++i) {
            rows[i] = a + std::min(first + i, out.size() - 1) * row_step;
#pragma GCC unroll 3
            for (std::size_t v = 0; v < vectors; ++v)
                sums[i][v] = adds ? hn::Load(d, out[std::min(first + i, out.size() - 1)].data() + column + v * lanes)
                                  : hn::Zero(d);
        }
        const float* from = b[0].data() + column;
        for (std::size_t at = 0; at < depth * depth_step; at += depth_step, from += b_stride) {
            hn::Vec<Floats> across[vectors];
#pragma GCC unroll 3
            for (std::size_t v = 0; v < vectors; ++v) across[v] = hn::Load(d, from + v * lanes);
#pragma GCC unroll 8
            for (std::size_t i = 0; i < block_rows; ++i) {
                const auto value = hn::Set(d, rows[i][at]);
#pragma GCC unroll 3
                for (std::size_t v = 0; v < vectors; ++v) sums[i][v] = hn::MulAdd(value, across[v], sums[i][v]);
            }
        }
#pragma GCC unroll 8
        for (std::size_t i = 0; i < block_rows; ++i) {
            float* to = out[std::min(first + i, out.size() - 1)].data() + column;
#pragma GCC unroll 3
            for (std::size_t v = 0; v < vectors; ++v) hn::Store(sums[i][v], d, to + v * lanes);
        }
    }
}

void multiply_rows_simd(const float* a, std::size_t row_step, std::size_t depth_step, const PaddedFloatMatrix& b,
                        PaddedFloatMatrix& out) {
    // A run of b's rows keeps its strip in the first-level cache.
    constexpr std::size_t longest_run = 160;
    const std::size_t runs = std::max<std::size_t>(1, (b.size() + longest_run - 1) / longest_run);
    for (std::size_t run = 0; run < runs; ++run) {
        const std::size_t first = b.size() * run / runs;
        const PaddedFloatMatrix part = b.slice_rows(first, b.size() * (run + 1) / runs - first);
        const float* from = a + first * depth_step;
        for (std::size_t column = 0; column < b.get_stride(); column += 3 * lanes) {
            const std::size_t left = (b.get_stride() - column) / lanes;
            if (left >= 3) multiply_strip<3>(from, row_step, depth_step, part, column, run > 0, out);
            if (left == 2) multiply_strip<2>(from, row_step, depth_step, part, column, run > 0, out);
            if (left == 1) multiply_strip<1>(from, row_step, depth_step, part, column, run > 0, out);
        }
    }
}

float dot_floats_simd(const float* a, const float* b, std::size_t count) {
    const Floats d;
    auto sum = hn::Zero(d);
    for (std::size_t i = 0; i < count; i += lanes) sum = hn::MulAdd(hn::Load(d, a + i), hn::Load(d, b + i), sum);
    return hn::GetLane(hn::SumOfLanes(d, sum));
}

void add_scaled_floats_simd(float* sum, float factor, const float* values, std::size_t count) {
    const Floats d;
    for (std::size_t i = 0; i < count; i += lanes)
        hn::Store(hn::MulAdd(hn::Set(d, factor), hn::Load(d, values + i), hn::Load(d, sum + i)), d, sum + i);
}

float normalise_floats_simd(float* values, std::size_t count) {
    const Floats d;
    const float length = std::sqrt(dot_floats_simd(values, values, count));
    const auto scale = hn::Set(d, length > 0 ? 1 / length : 0);
    for (std::size_t i = 0; i < count; i += lanes) hn::Store(hn::Mul(scale, hn::Load(d, values + i)), d, values + i);
    return length;
}

std::size_t find_above_simd(const float* values, const float* floors, std::size_t count, Index* positions) {
    const Floats d;
    std::size_t found = 0;
    for (std::size_t first = 0; first < count; first += 64) {
        std::uint64_t above = 0;
        for (std::size_t i = first; i < std::min(count, first + 64); i += lanes) {
            std::uint64_t bits = 0;
            hn::StoreMaskBits(d, hn::Gt(hn::Abs(hn::Load(d, values + i)), hn::Load(d, floors + i)),
                              reinterpret_cast<std::uint8_t*>(&bits));
            above |= bits << (i - first);
        }
        for (; above != 0; above &= above - 1) positions[found++] = static_cast<Index>(first + std::countr_zero(above));
    }
    return found;
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(multiply_rows_simd);
HWY_EXPORT(dot_floats_simd);
HWY_EXPORT(add_scaled_floats_simd);
HWY_EXPORT(normalise_floats_simd);
HWY_EXPORT(find_above_simd);

PaddedFloatMatrix PaddedFloatMatrix::make_uninitialised(std::size_t count, std::size_t width) {
    PaddedFloatMatrix rows;
    rows.count_ = count;
    rows.width_ = width;
    rows.values_ = allocate_floats(count * rows.get_stride());
    return rows;
}

PaddedFloatMatrix::PaddedFloatMatrix(std::size_t count, std::size_t width)
    : PaddedFloatMatrix(make_uninitialised(count, width)) {
    std::fill_n(values_.get(), count * get_stride(), 0.0F);
}

PaddedFloatMatrix PaddedFloatMatrix::slice_rows(std::size_t first, std::size_t count) const {
    PaddedFloatMatrix rows = *this;
    rows.count_ = count;
    rows.values_ = {values_, values_.get() + first * get_stride()};
    return rows;
}

PaddedFloatMatrix PaddedFloatMatrix::gather_rows(std::span<const Index> rows) const {
    PaddedFloatMatrix picked = make_uninitialised(rows.size(), width_);
    for (std::size_t i = 0; i < rows.size(); ++i) std::ranges::copy((*this)[rows[i]], picked[i].begin());
    return picked;
}

PaddedFloatMatrix PaddedFloatMatrix::make_transpose() const {
    PaddedFloatMatrix transpose(width_, count_);
    for (std::size_t first = 0; first < count_; first += floats_per_cache_line) {
        for (std::size_t column = 0; column < width_; ++column) {
            for (std::size_t row = first; row < std::min(count_, first + floats_per_cache_line); ++row)
                transpose[column][row] = (*this)[row][column];
        }
    }
    return transpose;
}

namespace {

PaddedFloatMatrix multiply_strided(const float* a, std::size_t count, std::size_t row_step, std::size_t depth_step,
                                   const PaddedFloatMatrix& b) {
    PaddedFloatMatrix out = PaddedFloatMatrix::make_uninitialised(count, b.get_width());
    // Most products are one thread's share of a loop already. Those over thousands of samples are not.
    constexpr std::size_t rows_per_thread = 56, min_parallel_size = std::size_t{1} << 20;
    const std::size_t chunk_size =
        b.size() * b.get_width() < min_parallel_size ? std::max<std::size_t>(1, count) : rows_per_thread;
    parallel_for_chunks(count, chunk_size, [&](std::size_t begin, std::size_t end) {
        PaddedFloatMatrix part = out.slice_rows(begin, end - begin);
        HWY_DYNAMIC_DISPATCH(multiply_rows_simd)(a + begin * row_step, row_step, depth_step, b, part);
    });
    return out;
}

}  // namespace

PaddedFloatMatrix multiply_matrices(const PaddedFloatMatrix& a, const PaddedFloatMatrix& b) {
    return multiply_strided(a[0].data(), a.size(), a.get_stride(), 1, b);
}

PaddedFloatMatrix compute_cross_product(const PaddedFloatMatrix& a, const PaddedFloatMatrix& b) {
    return multiply_strided(a[0].data(), a.get_width(), 1, a.get_stride(), b);
}

float dot(std::span<const float> a, std::span<const float> b) {
    return HWY_DYNAMIC_DISPATCH(dot_floats_simd)(a.data(), b.data(), a.size());
}

void add_scaled(std::span<float> sum, float factor, std::span<const float> values) {
    HWY_DYNAMIC_DISPATCH(add_scaled_floats_simd)(sum.data(), factor, values.data(), sum.size());
}

float normalise(std::span<float> values) {
    return HWY_DYNAMIC_DISPATCH(normalise_floats_simd)(values.data(), values.size());
}

void project_out_factor(std::span<const float> factor, std::span<float> row) {
    add_scaled(row, -dot(row, factor), factor);
    normalise(row);
}

void scale_columns(PaddedFloatMatrix& rows, std::span<const float> scales) {
    parallel_for_chunks(rows.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            const auto values = rows[row];
            for (std::size_t i = 0; i < scales.size(); ++i) values[i] *= scales[i];
            normalise(values);
        }
    });
}

double compute_mean_squared_r(const PaddedFloatMatrix& rows) {
    PaddedFloatMatrix r = multiply_matrices(rows, rows.make_transpose());
    double sum = 0;
    for (std::size_t i = 0; i < r.size(); ++i) {
        r[i][i] = 0;
        sum += dot(r[i], r[i]);
    }
    return sum / static_cast<double>(r.size() * (r.size() - 1));
}

std::size_t find_indices_above(std::span<const float> values, std::span<const float> floors, Index* positions) {
    return HWY_DYNAMIC_DISPATCH(find_above_simd)(values.data(), floors.data(), values.size(), positions);
}

}  // namespace gclust
#endif

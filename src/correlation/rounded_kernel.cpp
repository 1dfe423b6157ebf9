// A panel is laid out as one of floats, in which each float's place holds two samples.
#include "correlation/rounded_kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

#include "correlation/packing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/rounded_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

// A vector of one lane cannot hold two samples.
void multiply_rounded_simd(const Panel& rows, const Panel& columns, std::size_t words, float scale, float* tile) {
    for (std::size_t i = 0; i < rows.genes.size(); ++i) {
        for (std::size_t j = 0; j < columns.genes.size(); ++j) {
            const float *row = get_packed_gene(rows, words, i), *column = get_packed_gene(columns, words, j);
            std::int32_t sum = 0;
            for (std::size_t at = 0; at < words * group_size; at += group_size) {
                const auto a = std::bit_cast<std::array<std::int16_t, 2>>(row[at]),
                           b = std::bit_cast<std::array<std::int16_t, 2>>(column[at]);
                sum += a[0] * b[0] + a[1] * b[1];
            }
            tile[i * tile_size + j] = static_cast<float>(sum) * scale;
        }
    }
}

#else

using Floats = hn::CappedTag<float, group_size>;
using Sums = hn::RebindToSigned<Floats>;
using Halves = hn::Repartition<std::int16_t, Floats>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

// Products and sums are separate steps, so a block must leave registers free. x86 has 16 before AVX-512.
constexpr std::size_t block_rows = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 2 : 4;
constexpr std::size_t block_vectors = 3;

HWY_INLINE void multiply_block(const float* rows, const float* const (&columns)[block_vectors], std::size_t words,
                               float scale, float* block) {
    const Floats d;
    const Sums s;
    // Some processors split each sum in two.
    hn::Vec<Sums> sums[block_rows * block_vectors], rests[block_rows * block_vectors];
#pragma GCC unroll 12
    for (std::size_t k = 0; k < block_rows * block_vectors; ++k) sums[k] = rests[k] = hn::Zero(s);
#pragma GCC unroll 2
    for (std::size_t at = 0; at < words * group_size; at += group_size) {
#pragma GCC unroll 12
        for (std::size_t k = 0; k < block_rows * block_vectors; ++k) {
            const auto row = hn::BitCast(Halves(), hn::Set(d, rows[at + k / block_vectors]));
            const auto column = hn::BitCast(Halves(), hn::Load(d, columns[k % block_vectors] + at));
            sums[k] = hn::ReorderWidenMulAccumulate(s, row, column, sums[k], rests[k]);
        }
    }
#pragma GCC unroll 12
    for (std::size_t k = 0; k < block_rows * block_vectors; ++k) {
        hn::Store(hn::Mul(hn::ConvertTo(d, hn::RearrangeToOddPlusEven(sums[k], rests[k])), hn::Set(d, scale)), d,
                  block + k / block_vectors * tile_size + k % block_vectors * lanes);
    }
}

void multiply_rounded_simd(const Panel& rows, const Panel& columns, std::size_t words, float scale, float* tile) {
    for (std::size_t j = 0; j < columns.genes.size(); j += block_vectors * lanes) {
        const float* const vectors[] = {get_packed_gene(columns, words, j), get_packed_gene(columns, words, j + lanes),
                                        get_packed_gene(columns, words, j + 2 * lanes)};
        for (std::size_t i = 0; i < rows.genes.size(); i += block_rows) {
            multiply_block(get_packed_gene(rows, words, i), vectors, words, scale, tile + i * tile_size + j);
        }
    }
}

#endif

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {
namespace {

/// What 1 is rounded to. No sum of products of two unit vectors then passes 32 bits.
constexpr double unit_steps = 32767;

std::size_t get_word_count(std::size_t depth) { return (depth + 1) / 2; }

}  // namespace

HWY_EXPORT(multiply_rounded_simd);

Panel pack_rounded(const MatrixView& unit_vectors, std::span<const Index> genes) {
    const std::size_t words = get_word_count(unit_vectors.get_column_count()),
                      size = get_padded_count(genes.size()) * words;
    Panel panel{{genes.begin(), genes.end()}, allocate_floats(size)};
    std::fill_n(panel.packed.get(), size, 0.0F);
    std::vector<double> values(unit_vectors.get_column_count());
    std::vector<std::int16_t> rounded(2 * words);
    for (std::size_t i = 0; i < genes.size(); ++i) {
        unit_vectors.read(genes[i], values);
        std::ranges::transform(values, rounded.begin(), [](double value) {
            return static_cast<std::int16_t>(value * unit_steps + std::copysign(0.5, value));
        });
        float* packed = get_packed_gene(panel, words, i);
        for (std::size_t word = 0; word < words; ++word) {
            std::memcpy(packed + word * group_size, &rounded[2 * word], sizeof(float));
        }
    }
    return panel;
}

void multiply_rounded(const Panel& rows, const Panel& columns, std::size_t depth, float* tile) {
    constexpr auto scale = static_cast<float>(1 / (unit_steps * unit_steps));
    HWY_DYNAMIC_DISPATCH(multiply_rounded_simd)(rows, columns, get_word_count(depth), scale, tile);
}

double get_max_rounding_error(std::size_t depth) {
    // Half a step in each sample moves a vector by at most this.
    const double moved = std::sqrt(static_cast<double>(depth)) / 2 / unit_steps;
    return moved * (2 + moved);
}

}  // namespace gclust
#endif

#include "correlation/product_kernel.hpp"

#include <algorithm>

#include "correlation/packing.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/product_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, group_size>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

// The sums fill three quarters of the registers, of which x86 has 16 before AVX-512, and others 32.
constexpr std::size_t block_rows = HWY_ARCH_X86 && HWY_TARGET > HWY_AVX3 ? 4 : 8;
constexpr std::size_t block_vectors = 3;

// A run of samples keeps its columns in the first-level cache, and bounds the rounding error of one sum.
constexpr std::size_t longest_run = 160;

/// While it works, it draws as many lines from `upcoming` into the cache.
template <bool add_to_tile>
HWY_INLINE void multiply_block(const float* rows, const float* const (&columns)[block_vectors], std::size_t samples,
                               const float* upcoming, float* block) {
    const Floats d;
    hn::Vec<Floats> sums[block_rows][block_vectors];
#pragma GCC unroll 8
    for (auto& row : sums) row[0] = row[1] = row[2] = hn::Zero(d);
#pragma GCC unroll 2
    for (std::size_t at = 0; at < samples * group_size; at += group_size) {
        __builtin_prefetch(upcoming + at, 0, 2);
        const auto first = hn::Load(d, columns[0] + at);
        const auto second = hn::Load(d, columns[1] + at);
        const auto third = hn::Load(d, columns[2] + at);
#pragma GCC unroll 8
        for (std::size_t i = 0; i < block_rows; ++i) {
            const auto value = hn::Set(d, rows[at + i]);
            sums[i][0] = hn::MulAdd(value, first, sums[i][0]);
            sums[i][1] = hn::MulAdd(value, second, sums[i][1]);
            sums[i][2] = hn::MulAdd(value, third, sums[i][2]);
        }
    }
#pragma GCC unroll 8
    for (std::size_t i = 0; i < block_rows; ++i) {
#pragma GCC unroll 3
        for (std::size_t v = 0; v < block_vectors; ++v) {
            float* cell = block + i * tile_size + v * lanes;
            hn::Store(add_to_tile ? hn::Add(sums[i][v], hn::Load(d, cell)) : sums[i][v], d, cell);
        }
    }
}

void multiply_panels_simd(const Panel& rows, const Panel& columns, std::size_t depth, float* tile) {
    const std::size_t runs = std::max<std::size_t>(1, (depth + longest_run - 1) / longest_run);
    const std::size_t row_count = rows.genes.size();
    for (std::size_t run = 0; run < runs; ++run) {
        const std::size_t first = depth * run / runs, samples = depth * (run + 1) / runs - first;
        const auto start = [&](const Panel& panel, std::size_t gene) {
            return get_packed_gene(panel, depth, gene) + first * group_size;
        };
        // Deep panels do not stay in the cache, so every other block fetches one group's next run.
        std::size_t block = 0;
        const auto upcoming = [&] {
            const Panel& panel = block % 4 < 2 ? rows : columns;
            const std::size_t gene =
                std::min(block++ / 4 * group_size, panel.genes.size() - 1) / group_size * group_size;
            return start(panel, gene) + std::min(samples, depth - first - samples) * group_size;
        };
        for (std::size_t j = 0; j < columns.genes.size(); j += block_vectors * lanes) {
            const float* const vectors[] = {start(columns, j), start(columns, j + lanes),
                                            start(columns, j + 2 * lanes)};
            for (std::size_t i = 0; i < row_count; i += block_rows) {
                if (run == 0) {
                    multiply_block<false>(start(rows, i), vectors, samples, upcoming(), tile + i * tile_size + j);
                } else {
                    multiply_block<true>(start(rows, i), vectors, samples, upcoming(), tile + i * tile_size + j);
                }
            }
        }
    }
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(multiply_panels_simd);

void multiply_panels(const Panel& rows, const Panel& columns, std::size_t depth, float* tile) {
    HWY_DYNAMIC_DISPATCH(multiply_panels_simd)(rows, columns, depth, tile);
}

}  // namespace gclust
#endif

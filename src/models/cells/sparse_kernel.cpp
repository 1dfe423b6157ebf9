#include "models/cells/sparse_kernel.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "models/cells/sparse_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, PaddedFloatMatrix::floats_per_cache_line>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());

/// A strip of one gene's row stays in registers while its cells go by. Those of all cells then fill 48 kB at most.
constexpr std::size_t max_vectors = std::min<std::size_t>(6, 48 / lanes);

/// If `is_scatter`, reads `by_gene` and writes `by_cell`; otherwise the reverse.
template <bool is_scatter, std::size_t vectors, class Value, class ByGene, class ByCell>
HWY_INLINE void multiply_strip(const CellBlock& block, const Value* values, std::span<const Index> genes,
                               ByGene* by_gene, ByCell* by_cell, std::size_t stride) {
    const Floats d;
    const std::uint8_t* const cells = block.cells.data();
    const std::uint32_t* const starts = block.starts.data();
    for (const Index gene : genes) {
        ByGene* const own = by_gene + gene * stride;
        hn::Vec<Floats> strip[vectors];
#pragma GCC unroll 6
        for (std::size_t v = 0; v < vectors; ++v) strip[v] = is_scatter ? hn::Load(d, own + v * lanes) : hn::Zero(d);
        for (std::size_t at = starts[gene], end = starts[gene + 1]; at < end; ++at) {
            const auto value = hn::Set(d, static_cast<float>(values[at]));
            ByCell* const cell = by_cell + cells[at] * stride;
#pragma GCC unroll 6
            for (std::size_t v = 0; v < vectors; ++v) {
                if constexpr (is_scatter) {
                    hn::Store(hn::MulAdd(value, strip[v], hn::Load(d, cell + v * lanes)), d, cell + v * lanes);
                } else {
                    strip[v] = hn::MulAdd(value, hn::Load(d, cell + v * lanes), strip[v]);
                }
            }
        }
        if constexpr (!is_scatter) {
            // Each block is summed apart, which keeps the rounding of a million cells small.
#pragma GCC unroll 6
            for (std::size_t v = 0; v < vectors; ++v)
                hn::Store(hn::Add(strip[v], hn::Load(d, own + v * lanes)), d, own + v * lanes);
        }
    }
}

template <bool is_scatter, std::size_t vectors = max_vectors, class Value, class ByGene, class ByCell>
HWY_INLINE void multiply_strips(const CellBlock& block, const Value* values, std::span<const Index> genes,
                                ByGene* by_gene, ByCell* by_cell, std::size_t stride, std::size_t column = 0) {
    for (; column + vectors * lanes <= stride; column += vectors * lanes)
        multiply_strip<is_scatter, vectors>(block, values, genes, by_gene + column, by_cell + column, stride);
    if constexpr (vectors > 1)
        multiply_strips<is_scatter, (vectors + 1) / 2>(block, values, genes, by_gene, by_cell, stride, column);
}

}  // namespace

void spread_simd(const CellBlock& block, std::span<const Index> genes, const PaddedFloatMatrix& by_gene,
                 PaddedFloatMatrix& by_cell) {
    multiply_strips<true>(block, block.levels.data(), genes, by_gene[0].data(), by_cell[0].data(),
                          by_gene.get_stride());
}

void sum_levels_simd(const CellBlock& block, std::span<const Index> genes, const PaddedFloatMatrix& by_cell,
                     PaddedFloatMatrix& by_gene) {
    multiply_strips<false>(block, block.levels.data(), genes, by_gene[0].data(), by_cell[0].data(),
                           by_gene.get_stride());
}

void sum_values_simd(const CellBlock& block, const float* values, std::span<const Index> genes,
                     const PaddedFloatMatrix& by_cell, PaddedFloatMatrix& by_gene) {
    multiply_strips<false>(block, values, genes, by_gene[0].data(), by_cell[0].data(), by_gene.get_stride());
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(spread_simd);
HWY_EXPORT(sum_levels_simd);
HWY_EXPORT(sum_values_simd);

void scatter_to_cells(const CellBlock& block, std::span<const Index> genes, const PaddedFloatMatrix& by_gene,
                      PaddedFloatMatrix& by_cell) {
    HWY_DYNAMIC_DISPATCH(spread_simd)(block, genes, by_gene, by_cell);
}

void sum_over_cells(const CellBlock& block, std::span<const Index> genes, const PaddedFloatMatrix& by_cell,
                    PaddedFloatMatrix& by_gene) {
    HWY_DYNAMIC_DISPATCH(sum_levels_simd)(block, genes, by_cell, by_gene);
}

void sum_over_cells(const CellBlock& block, std::span<const float> values, std::span<const Index> genes,
                    const PaddedFloatMatrix& by_cell, PaddedFloatMatrix& by_gene) {
    HWY_DYNAMIC_DISPATCH(sum_values_simd)(block, values.data(), genes, by_cell, by_gene);
}

}  // namespace gclust
#endif

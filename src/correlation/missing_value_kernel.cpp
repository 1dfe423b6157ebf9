#include "correlation/missing_value_kernel.hpp"

#include <limits>

#include "correlation/packing.hpp"
#include "correlation/transpose_tile.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/missing_value_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::CappedTag<float, group_size>;
using Vector = hn::Vec<Floats>;
constexpr std::size_t lanes = hn::MaxLanes(Floats());
constexpr std::size_t step_vectors = 3;
constexpr float min_trusted_variance = 0.05F;

/// One gene's side of r = (product - shift_a * shift_b) * scale_a * scale_b. The scale is NaN for a pair that has no r,
/// and infinite for one to redo in double.
struct Side {
    Vector shift;
    Vector scale;
};

/// Calls `use(i, j, side)` with the terms for the vector of genes at j in `own`, over the observed samples of gene i of
/// `partners`. Missing values are few, so they are subtracted from the gene's totals.
template <class Use>
HWY_INLINE void for_each_side(const Profiles& profiles, Pairwise pairwise, const Panel& partners, const Panel& own,
                              Use use) {
    const Floats d;
    const hn::RebindToSigned<Floats> bits;
    const std::size_t depth = profiles.samples.size();
    const Vector one = hn::Set(d, 1), min_shared = hn::Set(d, static_cast<float>(profiles.get_min_shared_samples()));
    const bool centres = pairwise != Pairwise::cosine;
    const auto gap_mark = hn::BitCast(bits, hn::Set(d, -0.0F));
    HWY_ALIGN float counts[tile_size] = {}, totals[tile_size] = {};
    for (std::size_t j = 0; j < own.genes.size() && !centres; j += lanes) {
        Vector total = hn::Zero(d);
        for (std::size_t sample = 0; sample < depth; ++sample)
            total = hn::Add(total, hn::Load(d, get_packed_gene(own, depth, j) + sample * group_size));
        hn::Store(total, d, totals + j);
    }
    for (std::size_t j = 0; j < own.genes.size(); ++j) {
        counts[j] = static_cast<float>(depth - profiles.gaps[own.genes[j]].size());
    }
    for (std::size_t i = 0; i < partners.genes.size(); ++i) {
        const std::span<const Index> gaps = profiles.gaps[partners.genes[i]];
        for (std::size_t first = 0; first < own.genes.size(); first += step_vectors * lanes) {
            Vector sum[step_vectors], squares[step_vectors], shared[step_vectors];
            const float* values[step_vectors];
#pragma GCC unroll 3
            for (std::size_t v = 0; v < step_vectors; ++v) {
                sum[v] = hn::Load(d, totals + first + v * lanes);
                squares[v] = one;
                shared[v] = hn::Load(d, counts + first + v * lanes);
                values[v] = get_packed_gene(own, depth, first + v * lanes);
            }
            for (Index gap : gaps) {
#pragma GCC unroll 3
                for (std::size_t v = 0; v < step_vectors; ++v) {
                    const Vector value = hn::Load(d, values[v] + gap * group_size);
                    sum[v] = hn::Sub(sum[v], value);
                    squares[v] = hn::NegMulAdd(value, value, squares[v]);
                    const auto absent = hn::RebindMask(d, hn::Eq(hn::BitCast(bits, value), gap_mark));
                    shared[v] = hn::IfThenElse(absent, shared[v], hn::Sub(shared[v], one));
                }
            }
#pragma GCC unroll 3
            for (std::size_t v = 0; v < step_vectors; ++v) {
                const std::size_t j = first + v * lanes;
                const Vector shift = hn::Div(sum[v], hn::Sqrt(shared[v]));
                Vector scale;
                if (pairwise == Pairwise::covariance) {
                    scale = hn::Sqrt(hn::Div(hn::Sub(hn::Load(d, counts + j), one), hn::Sub(shared[v], one)));
                } else {
                    const Vector variance = hn::NegMulAdd(shift, shift, squares[v]);
                    scale = hn::IfThenElse(hn::Lt(variance, hn::Set(d, min_trusted_variance)), hn::Inf(d),
                                           hn::Div(one, hn::Sqrt(centres ? variance : squares[v])));
                }
                use(i, j,
                    Side{centres ? shift : hn::Zero(d),
                         hn::IfThenElse(hn::Lt(shared[v], min_shared), hn::NaN(d), scale)});
            }
        }
    }
}

void correct_for_gaps_simd(const Profiles& profiles, Pairwise pairwise, const Panel& rows, const Panel& columns,
                           float* tile, std::vector<Index>& untrusted) {
    const Floats d;
    constexpr std::size_t entry_count = tile_size * tile_size;
    thread_local const std::shared_ptr<float> scratch = allocate_floats(4 * entry_count);
    float* const by_column = scratch.get();
    float* const by_row = by_column + 2 * entry_count;

    for_each_side(profiles, pairwise, columns, rows, [&](std::size_t j, std::size_t i, const Side& side) HWY_ATTR {
        hn::Store(side.shift, d, by_column + j * tile_size + i);
        hn::Store(side.scale, d, by_column + entry_count + j * tile_size + i);
    });
    transpose_tile(by_column, columns.genes.size(), rows.genes.size(), by_row);
    transpose_tile(by_column + entry_count, columns.genes.size(), rows.genes.size(), by_row + entry_count);

    for_each_side(profiles, pairwise, rows, columns, [&](std::size_t i, std::size_t j, const Side& side) HWY_ATTR {
        const std::size_t entry = i * tile_size + j;
        const Vector scale = hn::Mul(side.scale, hn::Load(d, by_row + entry_count + entry));
        const Vector centred = hn::NegMulAdd(side.shift, hn::Load(d, by_row + entry), hn::Load(d, tile + entry));
        hn::Store(hn::Mul(centred, scale), d, tile + entry);
        if (hn::AllFalse(d, hn::Eq(scale, hn::Inf(d)))) return;
        HWY_ALIGN float scales[lanes];
        hn::Store(scale, d, scales);
        for (std::size_t k = 0; k < lanes && j + k < columns.genes.size(); ++k) {
            if (std::isinf(scales[k])) untrusted.push_back(static_cast<Index>(entry + k));
        }
    });
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(correct_for_gaps_simd);

std::vector<Index> correct_for_missing_values(const Profiles& profiles, Pairwise pairwise, const Panel& rows,
                                              const Panel& columns, float* tile) {
    std::vector<Index> untrusted;
    HWY_DYNAMIC_DISPATCH(correct_for_gaps_simd)(profiles, pairwise, rows, columns, tile, untrusted);
    return untrusted;
}

}  // namespace gclust
#endif

#include "clustering/mmc/weights.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "clustering/mmc/weights.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include "correlation/strength-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {

/// Highway's Exp is wrong outside the range of float, and slow on subnormal results.
template <class D>
HWY_INLINE hn::Vec<D> compute_exp_or_zero(D d, hn::Vec<D> exponent) {
    const auto in_range = hn::Gt(exponent, hn::Set(d, -80));
    return hn::IfThenElseZero(in_range, hn::Exp(d, hn::IfThenElseZero(in_range, hn::Min(exponent, hn::Set(d, 80)))));
}

void exponentiate_simd(std::span<const float> closeness, float top, float beta, float* weights) {
    std::size_t i = 0;
    const auto process_vectors = [&](auto d) HWY_ATTR {
        for (; i + hn::Lanes(d) <= closeness.size(); i += hn::Lanes(d)) {
            const auto exponent = hn::Mul(hn::Sub(hn::LoadU(d, &closeness[i]), hn::Set(d, top)), hn::Set(d, beta));
            hn::StoreU(compute_exp_or_zero(d, exponent), d, weights + i);
        }
    };
    process_vectors(hn::ScalableTag<float>());
    process_vectors(hn::CappedTag<float, 1>());
}

/// The closeness of each r. NaN stays NaN.
template <class D>
HWY_INLINE hn::Vec<D> load_closeness(D d, const float* r, const Affinity& affinity) {
    const auto strength = load_strength(d, r, affinity.is_signed);
    if (affinity.kernel == Kernel::gaussian) return strength;
    const auto base = affinity.is_signed ? hn::MulAdd(strength, hn::Set(d, 0.5F), hn::Set(d, 0.5F)) : strength;
    const auto log = hn::Log(d, hn::Max(zero_if_nan(base), hn::Set(d, Affinity::min_base)));
    return hn::IfThenElse(hn::Eq(base, base), log, base);
}

void add_weights_simd(const Tile& tile, const Affinity affinity, float beta, const float* tops, double* sums) {
    // A million weights of e^-30 are lost in the rounding of a gene's strongest, which is 1.
    constexpr float negligible_exponent = -30;
    const hn::CappedTag<float, 16> d;
    constexpr std::size_t lanes = hn::MaxLanes(d);
    for (std::size_t j = 0; j < tile.columns; j += lanes) {
        const auto top = hn::LoadU(d, tops + j);
        auto sum = hn::Zero(d);
        for (std::size_t i = 0; i < tile.rows; ++i) {
            const auto exponent =
                hn::Mul(hn::Sub(load_closeness(d, tile.get_row(i) + j, affinity), top), hn::Set(d, beta));
            if (hn::AllFalse(d, hn::Gt(exponent, hn::Set(d, negligible_exponent)))) continue;
            sum = hn::Add(sum, compute_exp_or_zero(d, exponent));
        }
        HWY_ALIGN float added[lanes];
        hn::Store(sum, d, added);
        for (std::size_t k = 0; k < lanes; ++k) sums[j + k] += added[k];
    }
}

/// The matrix is symmetric, so the product is a sum of its rows, which needs no sums across lanes.
void multiply_dense_simd(const float* matrix, std::span<const double> in, std::span<double> out) {
    const std::size_t size = in.size();
    std::fill(out.begin(), out.end(), 0);
    double* HWY_RESTRICT sums = out.data();
    std::size_t row = 0;
    const auto add_rows = [&]<std::size_t count>() HWY_ATTR {
        for (; row + count <= size; row += count) {
            double factors[count];
            std::copy_n(&in[row], count, factors);
            std::size_t j = 0;
            const auto add_columns = [&](auto d) HWY_ATTR {
                const hn::Rebind<float, decltype(d)> narrow;
                for (; j + hn::Lanes(d) <= size; j += hn::Lanes(d)) {
                    auto sum = hn::LoadU(d, sums + j);
#pragma GCC unroll 8
                    for (std::size_t k = 0; k < count; ++k) {
                        const auto values = hn::PromoteTo(d, hn::LoadU(narrow, matrix + (row + k) * size + j));
                        sum = hn::MulAdd(values, hn::Set(d, factors[k]), sum);
                    }
                    hn::StoreU(sum, d, sums + j);
                }
            };
            add_columns(hn::ScalableTag<double>());
            add_columns(hn::CappedTag<double, 1>());
        }
    };
    add_rows.operator()<8>();
    add_rows.operator()<1>();
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(exponentiate_simd);
HWY_EXPORT(add_weights_simd);
HWY_EXPORT(multiply_dense_simd);

void exponentiate_closeness(std::span<const float> closeness, float top, float beta, float* weights) {
    HWY_DYNAMIC_DISPATCH(exponentiate_simd)(closeness, top, beta, weights);
}

void add_weights(const Tile& tile, const Affinity& affinity, float beta, const float* tops, double* sums) {
    HWY_DYNAMIC_DISPATCH(add_weights_simd)(tile, affinity, beta, tops, sums);
}

void multiply_dense(const float* matrix, std::span<const double> in, std::span<double> out) {
    HWY_DYNAMIC_DISPATCH(multiply_dense_simd)(matrix, in, out);
}

}  // namespace gclust
#endif

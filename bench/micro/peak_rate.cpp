#include "micro/peak_rate.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "micro/peak_rate.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::bench::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

// Enough independent sums to hide the latency, and few enough to stay in registers.
constexpr std::size_t chains = HWY_ARCH_X86 ? 12 : 24;

double multiply_add_simd(std::size_t steps) {
    const hn::ScalableTag<float> d;
    // Volatile, so that the compiler can neither foresee nor drop the work.
    volatile float hidden = 0.5F;
    const auto factor = hn::Set(d, hidden);
    hn::Vec<decltype(d)> sums[chains];
#pragma GCC unroll 24
    for (auto& sum : sums) sum = hn::Set(d, hidden);
    for (std::size_t step = 0; step < steps; ++step) {
#pragma GCC unroll 24
        for (auto& sum : sums) sum = hn::MulAdd(sum, factor, factor);
    }
#pragma GCC unroll 24
    for (const auto& sum : sums) hidden = hn::GetLane(sum);
    return 2.0 * static_cast<double>(steps * chains * hn::Lanes(d));
}

}  // namespace gclust::bench::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust::bench {

HWY_EXPORT(multiply_add_simd);

double multiply_add_in_registers(std::size_t steps) { return HWY_DYNAMIC_DISPATCH(multiply_add_simd)(steps); }

}  // namespace gclust::bench
#endif

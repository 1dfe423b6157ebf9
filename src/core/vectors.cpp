#include "core/vectors.hpp"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/vectors.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

double dot_simd(const double* a, const double* b, std::size_t count) {
    const hn::ScalableTag<double> d;
    const std::size_t lanes = hn::Lanes(d);
    auto even = hn::Zero(d), odd = hn::Zero(d);
    std::size_t i = 0;
    for (; i + 2 * lanes <= count; i += 2 * lanes) {
        even = hn::MulAdd(hn::LoadU(d, a + i), hn::LoadU(d, b + i), even);
        odd = hn::MulAdd(hn::LoadU(d, a + i + lanes), hn::LoadU(d, b + i + lanes), odd);
    }
    double sum = hn::GetLane(hn::SumOfLanes(d, hn::Add(even, odd)));
    for (; i < count; ++i) sum += a[i] * b[i];
    return sum;
}

void add_scaled_simd(double* HWY_RESTRICT sum, double factor, const double* HWY_RESTRICT values, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) sum[i] += factor * values[i];
}

double normalise_simd(double* values, std::size_t count) {
    const double length = std::sqrt(dot_simd(values, values, count));
    const double scale = length > 0 ? 1 / length : 0;
    for (std::size_t i = 0; i < count; ++i) values[i] *= scale;
    return length;
}

double standardise_simd(double* values, std::size_t count) {
    const hn::ScalableTag<double> d;
    const double origin = values[0];
    for (std::size_t i = 0; i < count; ++i) values[i] -= origin;
    auto sums = hn::Zero(d), sizes = hn::Zero(d);
    std::size_t i = 0;
    for (; i + hn::Lanes(d) <= count; i += hn::Lanes(d)) {
        sums = hn::Add(sums, hn::LoadU(d, values + i));
        sizes = hn::Add(sizes, hn::Abs(hn::LoadU(d, values + i)));
    }
    double sum = hn::GetLane(hn::SumOfLanes(d, sums));
    double size = hn::GetLane(hn::SumOfLanes(d, sizes)) + std::numeric_limits<double>::min();
    for (; i < count; ++i) {
        sum += values[i];
        size += std::abs(values[i]);
    }
    const double mean = sum / static_cast<double>(count), scale = 1 / size;
    for (i = 0; i < count; ++i) values[i] = (values[i] - mean) * scale;
    return normalise_simd(values, count) * size;
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(dot_simd);
HWY_EXPORT(add_scaled_simd);
HWY_EXPORT(normalise_simd);
HWY_EXPORT(standardise_simd);

double compute_dot(std::span<const double> a, std::span<const double> b) {
    return HWY_DYNAMIC_DISPATCH(dot_simd)(a.data(), b.data(), a.size());
}

void add_scaled(std::span<double> sum, double factor, std::span<const double> values) {
    HWY_DYNAMIC_DISPATCH(add_scaled_simd)(sum.data(), factor, values.data(), sum.size());
}

double normalise_vector(std::span<double> values) {
    return HWY_DYNAMIC_DISPATCH(normalise_simd)(values.data(), values.size());
}

double standardise_vector(std::span<double> values) {
    return values.empty() ? 0 : HWY_DYNAMIC_DISPATCH(standardise_simd)(values.data(), values.size());
}

}  // namespace gclust
#endif

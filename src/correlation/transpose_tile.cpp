#include "correlation/transpose_tile.hpp"

#include "gclust/correlation/tile_source.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/transpose_tile.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

void transpose_tile_simd(const float* from, std::size_t rows, std::size_t columns, float* to) {
    const hn::CappedTag<float, 4> d;
    for (std::size_t i = 0; i < rows; i += 4) {
        for (std::size_t j = 0; j < columns; j += 4) {
            const float* in = from + i * tile_size + j;
            float* out = to + j * tile_size + i;
#if HWY_TARGET == HWY_SCALAR
            for (std::size_t k = 0; k < 16; ++k)
                hn::Store(hn::Load(d, in + k / 4 * tile_size + k % 4), d, out + k % 4 * tile_size + k / 4);
#else
            const auto row = [&](std::size_t k) HWY_ATTR { return hn::Load(d, in + k * tile_size); };
            const auto low_even = hn::InterleaveLower(d, row(0), row(2)),
                       low_odd = hn::InterleaveLower(d, row(1), row(3));
            const auto high_even = hn::InterleaveUpper(d, row(0), row(2)),
                       high_odd = hn::InterleaveUpper(d, row(1), row(3));
            hn::Store(hn::InterleaveLower(d, low_even, low_odd), d, out);
            hn::Store(hn::InterleaveUpper(d, low_even, low_odd), d, out + tile_size);
            hn::Store(hn::InterleaveLower(d, high_even, high_odd), d, out + 2 * tile_size);
            hn::Store(hn::InterleaveUpper(d, high_even, high_odd), d, out + 3 * tile_size);
#endif
        }
    }
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

HWY_EXPORT(transpose_tile_simd);

void transpose_tile(const float* from, std::size_t rows, std::size_t columns, float* to) {
    HWY_DYNAMIC_DISPATCH(transpose_tile_simd)(from, rows, columns, to);
}

}  // namespace gclust
#endif

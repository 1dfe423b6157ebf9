#include "correlation/strong_entries.hpp"

#include <bit>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/strong_entries.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "correlation/strength-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace gclust::HWY_NAMESPACE {

std::size_t strong_cells_simd(const Tile& tile, const float* row_floors, const float* column_floors, bool is_signed,
                              std::uint16_t* entries) {
    const hn::CappedTag<float, 16> d;
    constexpr std::size_t lanes = hn::MaxLanes(d);
    std::size_t count = 0;
    for (std::size_t i = 0; i < tile.rows; ++i) {
        const auto row_floor = hn::Set(d, row_floors[i]);
        for (std::size_t first = 0; first < tile.columns; first += 64) {
            std::uint64_t strong = 0;
#pragma GCC unroll 8
            for (std::size_t j = 0; j < 64; j += lanes) {
                const auto floor = hn::Min(row_floor, hn::LoadU(d, column_floors + first + j));
                std::uint64_t bits = 0;
                hn::StoreMaskBits(d, hn::Gt(load_strength(d, tile.get_row(i) + first + j, is_signed), floor),
                                  reinterpret_cast<std::uint8_t*>(&bits));
                strong |= bits << j;
            }
            for (; strong != 0; strong &= strong - 1) {
                entries[count++] = static_cast<std::uint16_t>(i * tile_size + first + std::countr_zero(strong));
            }
        }
    }
    return count;
}

}  // namespace gclust::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace gclust {

static_assert(std::endian::native == std::endian::little, "mask bits are read as one word");

HWY_EXPORT(strong_cells_simd);

std::span<const std::uint16_t> find_strong_entries(const Tile& tile, const float* row_floors,
                                                   const float* column_floors, bool is_signed) {
    thread_local std::vector<std::uint16_t> entries(tile_size * tile_size);
    return {entries.data(),
            HWY_DYNAMIC_DISPATCH(strong_cells_simd)(tile, row_floors, column_floors, is_signed, entries.data())};
}

}  // namespace gclust
#endif

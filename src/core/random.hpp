#pragma once

#include <cstdint>
#include <utility>

namespace gclust {

/// Seeded random numbers (SplitMix64). The standard library's distributions differ between platforms; these do not.
class Random {
public:
    /// Each `stream` of a seed is independent, so that parallel work can take one for each item.
    explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix_bits(mix_bits(seed + step) ^ stream)) {}

    std::uint64_t draw_bits() { return mix_bits(state_ += step); }
    /// In [0, 1).
    double draw_uniform() { return static_cast<double>(draw_bits() >> 11) * 0x1p-53; }
    /// In [0, bound), for a bound of at most 2^32.
    std::uint32_t draw_below(std::uint64_t bound) {
        return static_cast<std::uint32_t>(((draw_bits() >> 32) * bound) >> 32);
    }
    /// From N(0, 1).
    double draw_normal();

    template <class Items>
    void shuffle(Items&& items) {
        for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[draw_below(left)]);
    }

private:
    static constexpr std::uint64_t step = 0x9e3779b97f4a7c15;

    static std::uint64_t mix_bits(std::uint64_t bits) {
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    std::uint64_t state_;
};

}  // namespace gclust

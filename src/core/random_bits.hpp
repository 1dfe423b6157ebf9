#pragma once

#include <limits>

#include "core/random.hpp"

namespace gclust {

/// What Boost's distributions draw from. Unlike the standard library's, they are the same on every platform.
struct RandomBits {
    using result_type = std::uint64_t;
    static constexpr result_type min() { return 0; }
    static constexpr result_type max() { return std::numeric_limits<result_type>::max(); }
    result_type operator()() const { return random.draw_bits(); }

    Random& random;
};

}  // namespace gclust

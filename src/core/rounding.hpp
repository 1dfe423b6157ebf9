#pragma once

#include <algorithm>
#include <cmath>

namespace gclust {

/// Whether `a` and `b` differ only by rounding: in the last bits of a double, or in the last of the 15 digits
/// that R and spreadsheets write.
inline bool are_equal_within_rounding(double a, double b) {
    constexpr double relative_tolerance = 2e-14;
    return std::abs(a - b) <= relative_tolerance * std::max(std::abs(a), std::abs(b));
}

}  // namespace gclust

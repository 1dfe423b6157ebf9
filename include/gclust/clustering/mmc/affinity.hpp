#pragma once

#include <algorithm>
#include <cmath>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

enum class Kernel {
    gaussian,  // exp((|r| - 1) / sigma^2)
    power,     // |r|^beta with beta = 1 / sigma^2; ((1 + r) / 2)^beta if signed
};

/// How r becomes a weight. Both kernels are exp(closeness / sigma^2), up to a factor that modularity ignores.
struct Affinity {
    Kernel kernel = Kernel::gaussian;
    bool is_signed = false;

    /// Keeps the logarithm of a similarity of 0 finite.
    static constexpr double min_base = 1e-30;

    double compute_closeness(double r) const {
        if (kernel == Kernel::gaussian) return get_strength(r, is_signed);
        return std::log(std::max(min_base, is_signed ? (1 + r) / 2 : std::abs(r)));
    }
};

inline double compute_beta(double sigma) { return 1 / (sigma * sigma); }

}  // namespace gclust

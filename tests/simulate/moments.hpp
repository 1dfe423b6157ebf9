#pragma once

#include <cmath>
#include <numeric>

#include "gclust/simulate/simulation.hpp"

namespace gclust::test {

/// The covariance of two genes about the models' mean of 0.
inline double covariance(const Simulation& drawn, std::size_t a, std::size_t b) {
    const auto x = drawn.table.values.get_row(a), y = drawn.table.values.get_row(b);
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0) / static_cast<double>(x.size());
}

inline double correlation(const Simulation& drawn, std::size_t a, std::size_t b) {
    return covariance(drawn, a, b) / std::sqrt(covariance(drawn, a, a) * covariance(drawn, b, b));
}

}  // namespace gclust::test

#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "gclust/stats/hypergeometric.hpp"

// Log likelihood ratios against independent genes.
namespace gclust {

/// Of a gene that correlates by r with a known factor.
inline float compute_information(float r, float degrees_of_freedom) {
    return -degrees_of_freedom / 2 * std::log(std::max(1e-4F, 1 - r * r));
}

/// Of `size` genes whose pairs have the mean signed correlation `mean_r`, through one unknown factor.
inline double compute_shared_information(double size, double mean_r, double degrees_of_freedom) {
    return -degrees_of_freedom / 2 * ((size - 1) * std::log(1 - mean_r) + std::log(1 + (size - 1) * mean_r));
}

/// The mean r of `size` unit rows whose sum has this squared length, if it is positive.
inline double compute_mean_correlation(double size, double squared_length) {
    return std::clamp((squared_length - size) / (size * (size - 1)), 0.0, 0.9999);
}

/// A unit row's r with the rest of a sum, given its r with the whole, its weight in the sum, and the sum's length.
inline float compute_leave_one_out_r(float r, float weight, float length) {
    const float product = r * length;
    return (product - weight) / std::sqrt(std::max(1e-9F, length * length - 2 * weight * product + weight * weight));
}

/// Fisher's z in standard errors: about N(0, 1) for unrelated genes.
inline double compute_fisher_z(double r, double degrees_of_freedom) {
    return std::atanh(std::clamp(r, -0.9999, 0.9999)) * std::sqrt(degrees_of_freedom);
}

/// The r that lies `z` standard errors from 0; 1 if there are too few samples for any.
inline double compute_correlation_at_z(double z, double degrees_of_freedom) {
    return std::tanh(z / std::sqrt(std::max(1e-6, degrees_of_freedom - 2)));
}

/// The log of the number of ways to choose a core of `size` among `genes`: its genes, the `opposed` ones among them,
/// both numbers, and their mean r.
inline double compute_selection_penalty(double size, double opposed, double genes, double degrees_of_freedom) {
    return compute_log_binomial(genes, size) + compute_log_binomial(size, opposed) +
           std::log((size + 1) / 2 * size * (size - 1)) + std::log(degrees_of_freedom) / 2;
}

/// Three genes are the fewest that show a shared factor, and not just a pair.
inline constexpr std::size_t min_core_size = 3;

}  // namespace gclust

#pragma once

#include <span>

namespace gclust {

double compute_dot(std::span<const double> a, std::span<const double> b);

/// sum += factor * values
void add_scaled(std::span<double> sum, double factor, std::span<const double> values);

/// Scales to unit length, unless all are 0. Returns the length before.
double normalise_vector(std::span<double> values);

/// Centres and then normalises, without losing precision to a large offset, or range to a huge or tiny scale.
double standardise_vector(std::span<double> values);

}  // namespace gclust

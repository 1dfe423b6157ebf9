#pragma once

#include <span>

#include "core/random.hpp"

namespace gclust {

/// Converts the median absolute deviation of normal values to their standard deviation.
inline constexpr double mad_to_deviation = 1.4826;

/// Sorts `values`, and returns their median.
double compute_median(std::span<double> values);

/// Sorts `values`, and returns their sum, whose rounding then does not depend on the order of the genes.
double compute_sorted_sum(std::span<double> values);

/// Ranks from 1; ties get their average.
void replace_by_ranks(std::span<double> values);

/// Gives the value of rank k the score k; ties are broken at random.
void replace_by_scores(std::span<double> values, std::span<const double> scores, Random& random);

}  // namespace gclust

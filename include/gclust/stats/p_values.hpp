#pragma once

#include <cmath>
#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace gclust {

// A p- or q-value is kept as its natural logarithm, since a large module's is often below the range of a double.

/// Messages, figures and the report count a set or trait as found at or under this q.
inline constexpr double significant_q = 0.05;

inline bool is_significant_q(double log_q) { return log_q <= std::log(significant_q); }

/// The log p-value of an F test, from the explained and residual sums of squares and their degrees of freedom.
double compute_log_f_tail(double explained, double residual, std::size_t term_df, std::size_t residual_df);

/// Benjamini-Hochberg log q-values. NaN is no test and stays NaN. `unlisted_count` further tests had p = 1.
std::vector<double> adjust_benjamini_hochberg(std::span<const double> log_p, std::size_t unlisted_count = 0);

/// Decimal text such as 0.012 or 3.1e-412, with at most `digits` significant digits; NA for NaN.
std::string format_p(double log_p, int digits = 10);

}  // namespace gclust

#include "gclust/stats/p_values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <boost/math/special_functions/beta.hpp>
#include <charconv>
#include <cmath>
#include <numbers>

#include "gclust/core/matrix.hpp"
#include "gclust/stats/hypergeometric.hpp"

namespace gclust {
namespace {

constexpr double min_linear_p = 1e-280;
constexpr double series_tolerance = 1e-17;

using DoublePrecisionPolicy = boost::math::policies::policy<boost::math::policies::promote_double<false>>;

/// The logarithm of the regularised incomplete beta function by its hypergeometric series, for the far tail.
double compute_log_beta_tail(double a, double b, double x) {
    double sum = 1;
    double term = 1;
    for (std::size_t k = 0; term > series_tolerance * sum; ++k) {
        term *= x * (a + b + k) / (a + 1 + k);
        sum += term;
    }
    return a * std::log(x) + b * std::log1p(-x) + std::log(sum / a) + compute_log_gamma(a + b) - compute_log_gamma(a) -
           compute_log_gamma(b);
}

}  // namespace

double compute_log_f_tail(double explained, double residual, std::size_t term_df, std::size_t residual_df) {
    const double a = 0.5 * residual_df;
    const double b = 0.5 * term_df;
    const double total = explained + residual;
    // The smaller of the two fractions has the lower relative rounding error.
    const double p = residual < explained ? boost::math::ibeta(a, b, residual / total, DoublePrecisionPolicy())
                                          : boost::math::ibetac(b, a, explained / total, DoublePrecisionPolicy());
    return p > min_linear_p ? std::log(p) : compute_log_beta_tail(a, b, residual / total);
}

std::vector<double> adjust_benjamini_hochberg(std::span<const double> log_p, std::size_t unlisted_count) {
    std::vector<double> log_q(log_p.size(), missing);
    std::vector<std::pair<double, std::size_t>> ranked;
    ranked.reserve(log_p.size());
    for (std::size_t i = 0; i < log_p.size(); ++i) {
        if (std::isnan(log_p[i])) continue;
        log_q[i] = 0;
        ranked.emplace_back(log_p[i], i);
    }
    const auto tests = static_cast<double>(ranked.size() + unlisted_count);
    // Tests whose p is too large for even the last rank have q = 1, and need no sorting.
    for (std::size_t dropped = ranked.size(); dropped > ranked.size() / 16;) {
        const double limit = std::log(ranked.size() / tests);
        dropped = std::erase_if(ranked, [&](const auto& test) { return test.first >= limit; });
    }
    std::sort(ranked.begin(), ranked.end());
    double running_minimum = 0;
    for (std::size_t rank = ranked.size(); rank > 0; --rank) {
        running_minimum = std::min(running_minimum, ranked[rank - 1].first + std::log(tests / rank));
        log_q[ranked[rank - 1].second] = running_minimum;
    }
    return log_q;
}

std::string format_p(double log_p, int digits) {
    if (std::isnan(log_p)) return "NA";
    if (log_p == 0) return "1";
    const auto format_decimal = [&](double value) {
        std::array<char, 32> text{};
        return std::string(
            text.data(),
            std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits).ptr);
    };
    const double p = std::exp(log_p);
    if (p > min_linear_p || std::isinf(log_p)) return format_decimal(p);
    const double power = log_p / std::numbers::ln10;
    const double exponent = std::floor(power);
    const std::string mantissa = format_decimal(std::pow(10, power - exponent));
    const bool rounded_up = mantissa == format_decimal(10);
    return fmt::format("{}e{:.0f}", rounded_up ? "1" : mantissa, exponent + (rounded_up ? 1 : 0));
}

}  // namespace gclust

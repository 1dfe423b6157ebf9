#include "gclust/stats/hypergeometric.hpp"

#include <boost/math/special_functions/gamma.hpp>
#include <cmath>

namespace gclust {

double compute_log_gamma(double x) {
    return boost::math::lgamma(x, boost::math::policies::policy<boost::math::policies::promote_double<false>>());
}

double compute_log_binomial(double n, double k) {
    return compute_log_gamma(n + 1) - compute_log_gamma(k + 1) - compute_log_gamma(n - k + 1);
}

HypergeometricTail::HypergeometricTail(std::size_t population) : log_factorial_(population + 1) {
    for (std::size_t k = 2; k <= population; ++k) log_factorial_[k] = compute_log_gamma(k + 1.0);
}

double HypergeometricTail::compute_log_p(std::size_t hits, std::size_t marked, std::size_t drawn) const {
    const std::size_t population = log_factorial_.size() - 1;
    const std::size_t others = population - marked;
    const std::size_t min_hits = drawn > others ? drawn - others : 0;
    if (hits <= min_hits) return 0;
    const auto compute_log_combinations = [&](std::size_t n, std::size_t k) {
        return log_factorial_[n] - log_factorial_[k] - log_factorial_[n - k];
    };
    const auto compute_log_probability = [&](std::size_t k) {
        return compute_log_combinations(marked, k) + compute_log_combinations(others, drawn - k) -
               compute_log_combinations(population, drawn);
    };
    // P(k + 1) / P(k) is the ratio of these two terms. Summing away from the mean makes the terms decrease.
    const auto get_ratio_numerator = [&](std::size_t k) { return static_cast<double>((marked - k) * (drawn - k)); };
    const auto get_ratio_denominator = [&](std::size_t k) {
        return static_cast<double>((k + 1) * (others + k + 1 - drawn));
    };
    constexpr double negligible = 1e-17;
    double sum = 1;
    double term = 1;
    if (hits * population > marked * drawn) {
        for (std::size_t k = hits; term > negligible; ++k)
            sum += term *= get_ratio_numerator(k) / get_ratio_denominator(k);
        return compute_log_probability(hits) + std::log(sum);
    }
    for (std::size_t k = hits - 1; k > min_hits && term > negligible; --k)
        sum += term *= get_ratio_denominator(k - 1) / get_ratio_numerator(k - 1);
    return std::log1p(-std::exp(compute_log_probability(hits - 1)) * sum);
}

}  // namespace gclust

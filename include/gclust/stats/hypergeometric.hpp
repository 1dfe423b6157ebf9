#pragma once

#include <cstddef>
#include <vector>

namespace gclust {

/// Thread-safe, unlike std::lgamma.
double compute_log_gamma(double x);

/// The logarithm of the number of ways to choose k of n.
double compute_log_binomial(double n, double k);

/// The upper tail of the hypergeometric distribution, for draws from a fixed population.
class HypergeometricTail {
public:
    explicit HypergeometricTail(std::size_t population = 0);

    /// The log probability of at least `hits` successes in `drawn` draws, when the population has `marked` successes.
    double compute_log_p(std::size_t hits, std::size_t marked, std::size_t drawn) const;

private:
    std::vector<double> log_factorial_;
};

}  // namespace gclust

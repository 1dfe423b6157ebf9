#pragma once

#include <optional>

#include "clustering/mmc/problem.hpp"

namespace gclust {

/// The published search: spectral bisection of the dense matrix at every sigma, then again with Kernighan-Lin at the
/// best.
Solution search_as_published(const Problem& problem, std::optional<double> sigma);

}  // namespace gclust

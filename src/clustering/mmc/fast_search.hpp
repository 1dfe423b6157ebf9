#pragma once

#include <optional>

#include "clustering/mmc/problem.hpp"

namespace gclust {

/// Scans sigma on a log grid, climbs every peak that could win, and optimises the best thoroughly, all on a pool of
/// pairs.
Solution search_fast(const Problem& problem, std::optional<double> sigma, std::uint64_t seed);

}  // namespace gclust

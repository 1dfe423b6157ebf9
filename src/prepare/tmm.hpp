#pragma once

#include <span>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Robinson and Oshlack's (2010) trimmed mean of M-values, as edgeR's `calcNormFactors` gives it by default: what to
/// multiply each sample's library size by. Their product is 1. Gaps are passed over, and no library may be empty.
std::vector<double> compute_tmm_factors(const Matrix& counts, std::span<const double> library_sizes);

}  // namespace gclust

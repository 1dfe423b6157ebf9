#pragma once

#include <vector>

#include "gclust/annotate/network.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust {

/// A module is linked to its `links_per_module` closest, if their strength is at least `min_module_r`.
inline constexpr std::size_t links_per_module = 3;
inline constexpr double min_module_r = 0.5;

/// Returns the links among the modules at `rows` of `correlations`, by ascending strength. Their ends index `rows`.
std::vector<NetworkEdge> find_module_links(const Matrix& correlations, const std::vector<Index>& rows, bool is_signed);

}  // namespace gclust

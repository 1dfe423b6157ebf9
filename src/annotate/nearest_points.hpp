#pragma once

#include <array>
#include <span>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

using PlanePoint = std::array<double, 2>;

/// Entries `i * neighbour_count` onwards are the indices of the points nearest to point i, excluding itself. Of two
/// points at the same distance, the lower index is nearer. `neighbour_count` must be in [1, points.size() - 1].
std::vector<Index> find_nearest_points(std::span<const PlanePoint> points, std::size_t neighbour_count);

}  // namespace gclust

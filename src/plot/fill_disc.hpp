#pragma once

#include <span>
#include <vector>

#include "gclust/annotate/network.hpp"
#include "gclust/plot/figure.hpp"

namespace gclust {

/// The radius that holds all of `count` nodes.
double get_disc_radius(std::size_t count);

/// Places `count` nodes around the origin, about 1 apart and never on each other, with linked ones close together.
std::vector<Point> fill_disc(std::size_t count, std::span<const NetworkEdge> edges);

}  // namespace gclust

#pragma once

#include <span>

#include "plot/lay_out.hpp"

namespace gclust {

/// Moves `discs` from their current centres to a compact arrangement around the origin in which those joined by `links`
/// are close. No two overlap, nor do their gaps. The arrangement is about `aspect_ratio` times as wide as it is high.
/// The cost is quadratic in the number of discs.
void relax_discs(std::span<Disc> discs, std::span<const NetworkEdge> links, double aspect_ratio);

}  // namespace gclust

#pragma once

#include <span>
#include <vector>

#include "gclust/plot/figure.hpp"

namespace gclust {

/// Discs that touch a circle around the origin from within.
struct Ring {
    double scale = 0;            // of their radii
    std::vector<double> angles;  // in degrees
    std::vector<Point> centres;
};

/// Arranges discs of `radii` clockwise within a circle of `radius`, at the largest scale that fits, up to `max_scale`.
/// Each gets an arc of at least `pitch`, which the circumference must allow. A single disc is centred.
Ring arrange_in_ring(std::span<const double> radii, double radius, double pitch, double max_scale);

}  // namespace gclust

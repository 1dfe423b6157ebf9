#include "plot/ring.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace gclust {
namespace {

constexpr double degrees = 180 / std::numbers::pi;
/// The margin around a disc, as a fraction of its radius, so that links between neighbours are visible.
constexpr double clearance = 0.15;
constexpr int bisection_iterations = 30;

/// The angle that each disc takes.
std::vector<double> compute_wedge_angles(std::span<const double> radii, double scale, double radius, double pitch) {
    std::vector<double> wedges;
    for (double unit : radii) {
        const double sine = (1 + clearance) * scale * unit / (radius - scale * unit);
        wedges.push_back(sine > 0 && sine <= 1 ? degrees * std::max(2 * std::asin(sine), pitch / radius) : 360);
    }
    return wedges;
}

double sum_angles(const std::vector<double>& values) { return std::accumulate(values.begin(), values.end(), 0.0); }

}  // namespace

Ring arrange_in_ring(std::span<const double> radii, double radius, double pitch, double max_scale) {
    if (radii.size() == 1) return {std::min(max_scale, radius / radii.front()), {-upwards}, {Point()}};
    double fitting = 1e-6, too_large = max_scale;
    for (int i = 0; i < bisection_iterations; ++i) {
        const double scale = (fitting + too_large) / 2;
        (sum_angles(compute_wedge_angles(radii, scale, radius, pitch)) <= 360 ? fitting : too_large) = scale;
    }
    Ring ring{fitting, {}, {}};
    const std::vector<double> wedges = compute_wedge_angles(radii, ring.scale, radius, pitch);
    const double spare = (360 - sum_angles(wedges)) / static_cast<double>(radii.size());
    double start = radii.size() == 2 ? 180 + (wedges.front() + spare) / 2 : upwards;  // two lie level
    for (std::size_t i = 0; i < radii.size(); ++i) {
        ring.angles.push_back(start - (wedges[i] + spare) / 2);
        ring.centres.push_back((radius - ring.scale * radii[i]) * make_unit_vector(ring.angles.back()));
        start -= wedges[i] + spare;
    }
    return ring;
}

}  // namespace gclust

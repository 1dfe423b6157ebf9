#include "plot/relax_discs.hpp"

#include <algorithm>
#include <cmath>

namespace gclust {
namespace {

constexpr int relaxation_iterations = 300;
/// The last iterations only resolve overlaps.
constexpr int settling_iterations = 60;
/// Repulsion starts weak, so that linked discs can pass others, and at a multiple of the contact distance, so that
/// unlinked groups of discs separate.
constexpr double initial_stiffness = 0.002;
constexpr double initial_range = 3;
// The fractions of a link's excess length, and of the distance to the origin, that one iteration removes at most.
constexpr double link_pull = 0.35;
constexpr double centre_pull = 0.012;

double get_contact_distance(const Disc& a, const Disc& b) { return a.radius + b.radius + (a.gap + b.gap) / 2; }

/// Moves `a` and `b` the fraction `rate` of the way to `range` times their contact distance. The smaller moves more.
void adjust_distance(Disc& a, Disc& b, double range, double rate) {
    const Point offset = b.centre - a.centre;
    const double distance = std::hypot(offset.x, offset.y), fraction_of_b = a.radius / (a.radius + b.radius);
    const Point step =
        rate * (range * get_contact_distance(a, b) - distance) * (distance > 0 ? 1 / distance * offset : Point{1, 0});
    a.centre = a.centre - (1 - fraction_of_b) * step;
    b.centre = b.centre + fraction_of_b * step;
}

/// Calls `visit` with each pair within `range` times its contact distance, and the ratio of its distance to that.
void for_each_overlap(std::span<Disc> discs, double range, const auto& visit) {
    for (std::size_t i = 0; i < discs.size(); ++i) {
        for (Disc& other : discs.first(i)) {
            const double x = other.centre.x - discs[i].centre.x, y = other.centre.y - discs[i].centre.y;
            const double contact = range * get_contact_distance(discs[i], other);
            if (x * x + y * y < contact * contact) visit(discs[i], other, std::hypot(x, y) / contact);
        }
    }
}

}  // namespace

void relax_discs(std::span<Disc> discs, std::span<const NetworkEdge> links, double aspect_ratio) {
    Point mean;
    for (const Disc& disc : discs) mean = mean + 1 / static_cast<double>(discs.size()) * disc.centre;
    for (Disc& disc : discs) disc.centre = disc.centre - mean;
    for (int iteration = 0; iteration < relaxation_iterations + settling_iterations; ++iteration) {
        const double temperature = std::max(0.0, 1 - static_cast<double>(iteration) / relaxation_iterations);
        for (const auto& [source, target, r] : links)
            adjust_distance(discs[source], discs[target], 1, link_pull * temperature * r * r);
        const double pull = centre_pull * std::sqrt(temperature);
        for (Disc& disc : discs) {
            disc.centre.x *= 1 - pull / (aspect_ratio * aspect_ratio);
            disc.centre.y *= 1 - pull * aspect_ratio * aspect_ratio;
        }
        const double stiffness = std::pow(initial_stiffness, temperature),
                     range = std::lerp(1.0, initial_range, temperature * temperature);
        for_each_overlap(discs, range, [&](Disc& a, Disc& b, double) { adjust_distance(a, b, range, stiffness); });
    }
    // Scaling removes any remaining overlap.
    double min_ratio = 1;
    for_each_overlap(discs, 1, [&](Disc&, Disc&, double ratio) { min_ratio = std::min(min_ratio, ratio); });
    for (Disc& disc : discs) disc.centre = 1 / min_ratio * disc.centre;
}

}  // namespace gclust

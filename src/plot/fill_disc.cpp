#include "plot/fill_disc.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/random.hpp"

namespace gclust {
namespace {

constexpr int smoothing_iterations = 40;
constexpr int separation_iterations = 12;
constexpr int epochs = 120;
constexpr int repulsion_samples_per_node = 8;
/// The weight of the force-directed position. The remainder is the node's lattice point, which keeps nodes apart.
constexpr double force_weight = 0.4;
constexpr double lattice_spacing = 0.6;

double get_squared_norm(Point a) { return a.x * a.x + a.y * a.y; }

/// Centres the points, and makes their two coordinates uncorrelated, each with a deviation of `spread`.
void whiten_points(std::vector<Point>& points, double spread) {
    const auto count = static_cast<double>(points.size());
    Point mean;
    for (Point point : points) mean = mean + 1 / count * point;
    constexpr double tiny = 1e-30;
    double xx = tiny, xy = 0, yy = tiny;
    for (Point& point : points) {
        point = point - mean;
        xx += point.x * point.x;
        xy += point.x * point.y;
    }
    for (Point& point : points) {
        point.y -= xy / xx * point.x;
        yy += point.y * point.y;
    }
    for (Point& point : points)
        point = spread * Point{point.x / std::sqrt(xx / count), point.y / std::sqrt(yy / count)};
}

/// Averaging over edges approximates a spectral layout, which gives the global structure.
std::vector<Point> make_initial_positions(std::size_t count, std::span<const NetworkEdge> edges, Random& random) {
    std::vector<Point> points(count);
    for (Point& point : points) point = {random.draw_uniform(), random.draw_uniform()};
    for (int round = 0; round < smoothing_iterations; ++round) {
        for (const NetworkEdge& edge : edges) {
            const Point step = 0.25 * (points[edge.target] - points[edge.source]);
            points[edge.source] = points[edge.source] + step;
            points[edge.target] = points[edge.target] - step;
        }
        whiten_points(points, 3);
    }
    for (Point& point : points) point = point + 0.1 * Point{random.draw_uniform(), random.draw_uniform()};
    return points;
}

/// Edges pull and random pairs push, as in LargeVis (Tang and others 2016), so that an epoch takes linear time.
void apply_forces(std::vector<Point>& points, std::span<const NetworkEdge> edges, Random& random) {
    for (int epoch = 0; epoch < epochs; ++epoch) {
        const double rate = 1 - static_cast<double>(epoch) / epochs;
        for (const NetworkEdge& edge : edges) {
            const Point apart = points[edge.target] - points[edge.source];
            const Point step = 0.5 * rate / (1 + 0.25 * get_squared_norm(apart)) * apart;
            points[edge.source] = points[edge.source] + step;
            points[edge.target] = points[edge.target] - step;
        }
        for (Point& point : points) {
            Point step = -0.002 * point;
            for (int push = 0; push < repulsion_samples_per_node; ++push) {
                const Point apart = point - points[random.draw_below(points.size())];
                step = step + 1 / ((0.1 + get_squared_norm(apart)) * (1 + get_squared_norm(apart))) * apart;
            }
            point = point + rate * step;
        }
    }
}

/// Returns `count` points of a Fermat spiral with the golden angle, which cover a disc evenly.
std::vector<Point> make_spiral_lattice(std::size_t count) {
    const double turn = 2 * std::numbers::pi / (std::numbers::phi * std::numbers::phi);
    std::vector<Point> lattice;
    lattice.reserve(count);
    for (Index i = 0; i < count; ++i)
        lattice.push_back(lattice_spacing * std::sqrt(i + 0.5) * Point{std::cos(i * turn), std::sin(i * turn)});
    return lattice;
}

/// Sorts `nodes` and `lattice` into corresponding order by recursive bisection along the lattice's longer side.
void match_nodes_to_lattice(std::span<Index> nodes, const std::vector<Point>& points, std::span<Point> lattice) {
    if (nodes.size() < 2) return;
    const auto get_extent = [&](double Point::* side) {
        const auto [least, most] = std::ranges::minmax(lattice, {}, side);
        return most.*side - least.*side;
    };
    const auto side = get_extent(&Point::x) > get_extent(&Point::y) ? &Point::x : &Point::y;
    std::ranges::stable_sort(lattice, {}, side);
    std::ranges::stable_sort(nodes, {}, [&](Index node) { return points[node].*side; });
    const std::size_t half = nodes.size() / 2;
    match_nodes_to_lattice(nodes.first(half), points, lattice.first(half));
    match_nodes_to_lattice(nodes.subspan(half), points, lattice.subspan(half));
}

Point clamp_to_radius(double radius, Point point) {
    return radius / std::max(radius, std::sqrt(get_squared_norm(point))) * point;
}

/// Pushes apart the nodes that are closer than 1. Returns whether any were much closer.
bool separate_nodes(std::vector<Point>& points, double radius) {
    std::vector<Index> order = make_index_range(points.size());
    std::ranges::stable_sort(order, {}, [&](Index node) { return points[node].x; });
    std::vector<Point> sorted = gather_elements(points, order);
    bool crowded = false;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        for (std::size_t j = i + 1; j < sorted.size() && points[order[j]].x - sorted[i].x < 1; ++j) {
            const Point apart = sorted[j] - sorted[i];
            if (get_squared_norm(apart) >= 1 || get_squared_norm(apart) == 0) continue;
            const double distance = std::sqrt(get_squared_norm(apart));
            crowded = crowded || distance < 0.85;
            sorted[i] = clamp_to_radius(radius, sorted[i] - (1 - distance) / distance / 2 * apart);
            sorted[j] = clamp_to_radius(radius, sorted[j] + (1 - distance) / distance / 2 * apart);
        }
    }
    points = scatter_elements(sorted, order, points.size(), Point());
    return crowded;
}

}  // namespace

double get_disc_radius(std::size_t count) { return lattice_spacing * std::sqrt(count) / (1 - force_weight) + 0.5; }

std::vector<Point> fill_disc(std::size_t count, std::span<const NetworkEdge> edges) {
    if (count < 2) return std::vector<Point>(count);
    Random random(count);
    std::vector<Point> points = make_initial_positions(count, edges, random);
    apply_forces(points, edges, random);
    std::vector<Point> lattice = make_spiral_lattice(count);
    const double radius = std::sqrt(get_squared_norm(lattice.back()));
    whiten_points(points, radius / 2);
    std::vector<Index> nodes = make_index_range(count);
    match_nodes_to_lattice(nodes, points, lattice);
    for (std::size_t i = 0; i < count; ++i) {
        points[nodes[i]] = lattice[i] + force_weight / (1 - force_weight) * clamp_to_radius(radius, points[nodes[i]]);
    }
    for (int round = 0; round < separation_iterations; ++round) {
        if (!separate_nodes(points, radius / (1 - force_weight))) break;
    }
    return points;
}

}  // namespace gclust

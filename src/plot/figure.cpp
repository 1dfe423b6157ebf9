#include "gclust/plot/figure.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <span>

#include "plot/cairo_painter.hpp"

namespace gclust {
namespace {

Box unite_boxes(const Box& a, const Box& b) {
    const double left = std::min(a.left, b.left), top = std::min(a.top, b.top);
    return {left, top, std::max(a.get_right(), b.get_right()) - left, std::max(a.get_bottom(), b.get_bottom()) - top};
}

Box make_point_box(Point point) { return {point.x, point.y, 0, 0}; }

Box get_bounding_box(std::span<const Point> points) {
    return std::accumulate(points.begin(), points.end(), make_point_box(points.front()),
                           [](const Box& box, Point point) { return unite_boxes(box, make_point_box(point)); });
}

struct BoundsVisitor {
    Box operator()(const Text& text) const { return get_text_bounds(text); }
    Box operator()(const Patch& patch) const { return patch.box; }
    Box operator()(const Raster& raster) const { return raster.box; }
    Box operator()(const Dot& dot) const { return make_point_box(dot.at).with_margin(dot.radius); }
    Box operator()(const Line& line) const { return get_bounding_box(line.points); }
};

}  // namespace

Point make_unit_vector(double angle) {
    // Exact, so that upright texts have exact bounds.
    if (angle == upwards) return {0, -1};
    const double radians = angle * std::numbers::pi / 180;
    return {std::cos(radians), -std::sin(radians)};
}

double measure_text_length(const Text& text) {
    return CairoPainter(wrap_surface(cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1)).get()).measure_text_width(text);
}

std::array<Point, 4> get_text_corners(const Text& text) {
    const double length = measure_text_length(text);
    const Point along = make_unit_vector(text.angle), up = text.size / 2 * Point{along.y, -along.x};
    const Point start = text.at - get_anchor_offset(text, length) * along, end = start + length * along;
    return {start - up, end - up, end + up, start + up};
}

Box get_text_bounds(const Text& text) { return get_bounding_box(get_text_corners(text)); }

// Where this is inlined, GCC 12 warns that the kinds of shape which a variant does not hold are unset.
[[gnu::noinline]] void Figure::add_shape(FigureShape shape) { shapes.push_back(std::move(shape)); }

Box Figure::get_bounds() const {
    if (shapes.empty()) return {};
    return std::accumulate(
        shapes.begin(), shapes.end(), std::visit(BoundsVisitor(), shapes.front()),
        [](const Box& box, const FigureShape& shape) { return unite_boxes(box, std::visit(BoundsVisitor(), shape)); });
}

}  // namespace gclust

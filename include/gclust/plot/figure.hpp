#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "gclust/plot/colours.hpp"

namespace gclust {

// Lengths are in points, and y runs down the page.

struct Point {
    double x = 0;
    double y = 0;
};

inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; }
inline Point operator-(Point a, Point b) { return {a.x - b.x, a.y - b.y}; }
inline Point operator*(double factor, Point a) { return {factor * a.x, factor * a.y}; }

/// The unit vector at an angle in degrees, anticlockwise from the right.
Point make_unit_vector(double angle);

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    double get_right() const { return left + width; }
    double get_bottom() const { return top + height; }
    Point get_centre() const { return {left + width / 2, top + height / 2}; }
    Box with_margin(double margin) const {
        return {left - margin, top - margin, width + 2 * margin, height + 2 * margin};
    }
    bool overlaps(const Box& other) const {
        return left < other.get_right() && other.left < get_right() && top < other.get_bottom() &&
               other.top < get_bottom();
    }
};

enum class Align { start, middle, end };

/// Angles of text.
inline constexpr double horizontal = 0;
inline constexpr double upwards = 90;

struct Text {
    Point at;  // at half the capital height
    std::string content;
    Align align = Align::start;
    double angle = horizontal;
    double size = 7;
    Colour colour = colours::foreground;
    bool bold = false;
    bool has_halo = false;  // a white edge, to be read over other shapes
};

struct Patch {
    Box box;
    Colour colour;
};

struct Line {
    std::vector<Point> points;  // closed if the last is the first
    Colour colour = colours::foreground;
    double width = 0.5;
    bool dashed = false;
};

struct Dot {
    Point at;
    double radius;
    Colour colour;
};

/// A row-major grid of pixels, scaled to `box`.
struct Raster {
    Box box;
    std::size_t columns;
    std::vector<Colour> pixels;
};

using FigureShape = std::variant<Text, Patch, Line, Dot, Raster>;

/// Shapes in the order of drawing.
struct Figure {
    std::vector<FigureShape> shapes;
    std::optional<Box> page = {};  // without one, the page is cut to fit the shapes
    std::string caption = {};      // the title and the notes under it, whether or not they are drawn

    void add_shape(FigureShape shape);
    Box get_bounds() const;
};

/// Returns the advance width of `text`. The first call loads the font.
double measure_text_length(const Text& text);

/// The corners of the rotated rectangle of `text`, and its axis-aligned bounding box.
std::array<Point, 4> get_text_corners(const Text& text);
Box get_text_bounds(const Text& text);

}  // namespace gclust

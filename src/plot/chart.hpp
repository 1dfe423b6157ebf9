#pragma once

#include <string>
#include <vector>

#include "plot/primitives.hpp"

namespace gclust {

struct Axis {
    std::string title;
    double low;
    double high;
    bool logarithmic = false;
    std::vector<Tick> ticks = {};  // round numbers if empty
};

/// Returns an axis that covers [minimum, maximum] with a margin, even if they are equal.
Axis make_padded_axis(std::string title, double minimum, double maximum);

/// Returns the radius of each of `count` dots in `box`, which decreases with their density.
double get_dot_radius(const Box& box, std::size_t count);

/// A box with two axes, which maps data to page coordinates.
class Chart {
public:
    /// Draws the axes.
    Chart(Figure& figure, const Box& box, Axis x, Axis y);

    Point to_point(double x, double y) const;

private:
    Box box_;
    Axis x_;
    Axis y_;
};

/// Draws ticks and a title along the bottom of `box`.
void add_horizontal_axis(Figure& figure, const Box& box, const Axis& axis);

/// Draws ticks and a title along the left or right side of `box`. The tick values are page coordinates.
void add_vertical_axis(Figure& figure, const Box& box, bool on_right, const std::vector<Tick>& ticks,
                       const std::string& title);

}  // namespace gclust

#pragma once

#include <string>
#include <vector>

#include "core/message_format.hpp"
#include "plot/labels.hpp"

namespace gclust {

// Drawing primitives that the figures share.

/// The width of a strip of module or class colours beside a heatmap.
inline constexpr double strip_width = 5;

Line make_outline(const Box& box, Colour colour = colours::muted, double width = 0.4);

/// These add an outline if `colour` has too little contrast with the background.
void add_swatch(Figure& figure, const Box& box, Colour colour);
void add_marker(Figure& figure, Point at, double radius, Colour colour);

/// A white dot with a coloured rim.
void add_ring(Figure& figure, Point at, double radius, Colour colour);

/// With two decimals and a true minus.
std::string format_r(double r);

/// With two digits, or with one below 0.001.
std::string format_q(double log_q);

struct Tick {
    double value;
    std::string label;
};

/// About `count` round numbers within a range.
std::vector<Tick> make_round_ticks(double low, double high, int count = 5);

}  // namespace gclust

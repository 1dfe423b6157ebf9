#include "plot/primitives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gclust/stats/p_values.hpp"

namespace gclust {

Line make_outline(const Box& box, Colour colour, double width) {
    const Point corner{box.left, box.top};
    return {
        {corner, {box.get_right(), box.top}, {box.get_right(), box.get_bottom()}, {box.left, box.get_bottom()}, corner},
        colour,
        width};
}

void add_swatch(Figure& figure, const Box& box, Colour colour) {
    figure.add_shape(Patch{box, colour});
    if (get_outline_colour(colour) != colour) figure.add_shape(make_outline(box, get_outline_colour(colour), 0.3));
}

void add_marker(Figure& figure, Point at, double radius, Colour colour) {
    const bool is_pale = get_outline_colour(colour) != colour;
    if (is_pale) figure.add_shape(Dot{at, radius, get_outline_colour(colour)});
    figure.add_shape(Dot{at, is_pale ? std::max(radius - 0.4, radius / 2) : radius, colour});
}

void add_ring(Figure& figure, Point at, double radius, Colour colour) {
    figure.add_shape(Dot{at, radius, colour});
    figure.add_shape(Dot{at, std::max(radius - 0.6, radius / 2), colours::page_background});
}

std::string format_r(double r) { return fmt::format("{}{:.2f}", r <= -0.005 ? "−" : "", std::abs(r)); }

std::string format_q(double log_q) { return format_p(log_q, log_q < std::log(0.001) ? 1 : 2); }

std::vector<Tick> make_round_ticks(double low, double high, int count) {
    const double rough = (high - low) / count, power = std::pow(10, std::floor(std::log10(rough)));
    const double ratio = rough / power, step = power * (ratio < 1.5 ? 1 : ratio < 3.2 ? 2 : ratio < 7.1 ? 5 : 10);
    constexpr double tolerance = 1e-6;
    const double first = std::ceil(low / step - tolerance);
    std::vector<Tick> ticks;
    for (int i = 0; first + i <= high / step + tolerance; ++i) {
        const double value = (first + i) * step;
        const std::string digits = fmt::format("{:.7g}", std::abs(value));
        ticks.push_back({value, value < 0 ? "−" + digits : digits});
    }
    return ticks;
}

}  // namespace gclust

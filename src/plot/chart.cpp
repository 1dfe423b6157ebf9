#include "plot/chart.hpp"

#include <algorithm>
#include <cmath>

namespace gclust {
namespace {

constexpr double tick_length = 2.5;
constexpr double min_tick_spacing = 28;
constexpr std::size_t max_title_lines = 3;

double get_axis_fraction(const Axis& axis, double value) {
    if (axis.logarithmic) return std::log(value / axis.low) / std::log(axis.high / axis.low);
    return (value - axis.low) / (axis.high - axis.low);
}

std::vector<Tick> get_axis_ticks(const Axis& axis, double length) {
    const int count = std::clamp(static_cast<int>(length / min_tick_spacing), 3, 5);
    std::vector<Tick> ticks = axis.ticks.empty() ? make_round_ticks(axis.low, axis.high, count) : axis.ticks;
    std::erase_if(ticks,
                  [&](const Tick& tick) { return std::abs(get_axis_fraction(axis, tick.value) - 0.5) > 0.5001; });
    return ticks;
}

}  // namespace

Axis make_padded_axis(std::string title, double minimum, double maximum) {
    const double size = std::max(std::abs(minimum), std::abs(maximum));
    const double room = size > 0 ? std::max(0.04 * (maximum - minimum), 1e-4 * size) : 1;
    return {std::move(title), minimum - room, maximum + room};
}

double get_dot_radius(const Box& box, std::size_t count) {
    return std::clamp(0.11 * std::sqrt(box.width * box.height / static_cast<double>(count)), 0.7, 2.4);
}

void add_horizontal_axis(Figure& figure, const Box& box, const Axis& axis) {
    figure.add_shape(Line{{{box.left, box.get_bottom()}, {box.get_right(), box.get_bottom()}}});
    std::vector<Text> labels;
    for (const Tick& tick : get_axis_ticks(axis, box.width)) {
        const Point foot{box.left + box.width * get_axis_fraction(axis, tick.value), box.get_bottom()};
        figure.add_shape(Line{{foot, {foot.x, foot.y + tick_length}}});
        labels.push_back({{foot.x, foot.y + 8}, tick.label, Align::middle});
    }
    add_labels_that_fit(figure, labels);
    add_texts(figure, wrap_text({{box.get_centre().x, box.get_bottom() + 19}, axis.title, Align::middle},
                                box.width + 10, max_title_lines));
}

Chart::Chart(Figure& figure, const Box& box, Axis x, Axis y) : box_(box), x_(std::move(x)), y_(std::move(y)) {
    add_horizontal_axis(figure, box, x_);
    std::vector<Tick> ticks = get_axis_ticks(y_, box.height);
    for (Tick& tick : ticks) tick.value = to_point(x_.low, tick.value).y;
    add_vertical_axis(figure, box, false, ticks, y_.title);
}

Point Chart::to_point(double x, double y) const {
    return {box_.left + box_.width * get_axis_fraction(x_, x),
            box_.get_bottom() - box_.height * get_axis_fraction(y_, y)};
}

void add_vertical_axis(Figure& figure, const Box& box, bool on_right, const std::vector<Tick>& ticks,
                       const std::string& title) {
    const double x = on_right ? box.get_right() : box.left, outwards = on_right ? 1 : -1;
    figure.add_shape(Line{{{x, box.top}, {x, box.get_bottom()}}});
    std::vector<Text> labels;
    double widest = 0;
    for (const Tick& tick : ticks) {
        figure.add_shape(Line{{{x, tick.value}, {x + outwards * tick_length, tick.value}}});
        labels.push_back({{x + outwards * 5, tick.value}, tick.label, on_right ? Align::start : Align::end});
        widest = std::max(widest, get_text_bounds(labels.back()).width);
    }
    add_labels_that_fit(figure, labels);
    std::vector<Text> lines =
        wrap_text({{x + outwards * (widest + 12), box.get_centre().y}, title, Align::middle, upwards}, box.height + 10,
                  max_title_lines);
    const double depth = on_right ? 0 : lines.back().at.x - lines.front().at.x;
    for (Text& line : lines) line.at.x -= depth;
    add_texts(figure, lines);
}

}  // namespace gclust

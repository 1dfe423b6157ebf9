#include "plot/legend.hpp"

#include <algorithm>
#include <utility>

#include "plot/primitives.hpp"

namespace gclust {
namespace {

constexpr double mark_height = 6;
constexpr double line_height = 10;
constexpr double bar_line_height = 20;
constexpr double max_colour_bar_length = 70;
constexpr double spacing = 10;
/// The numbers at the ends of a bar may reach this far past it.
constexpr double overhang = 8;

/// Allocates positions from left to right, and wraps at `width`.
class FlowLayout {
public:
    explicit FlowLayout(double width) : width_(width) {}

    /// Halfway up the marks.
    Point allocate_slot(double length, double height) {
        if (next_.x > 0 && next_.x + length > width_) next_ = {0, next_.y + std::exchange(height_, 0)};
        height_ = std::max(height_, height);
        return std::exchange(next_, {next_.x + length + spacing, next_.y}) + Point{0, mark_height / 2};
    }

private:
    double width_;
    double height_ = 0;
    Point next_;
};

void add_bar(Figure& figure, FlowLayout& flow, const ColourBar& bar, double width) {
    constexpr int steps = 100;
    const ColourScale& scale = bar.scale;
    const double length = std::min(max_colour_bar_length, width / 2), range = scale.high - scale.low;
    Text heading = truncate_text({{}, bar.heading}, width - length - 2 * overhang);
    const double lead = measure_text_length(heading) + overhang;
    heading.at = flow.allocate_slot(lead + length + overhang, bar_line_height);
    Raster raster{{heading.at.x + lead, heading.at.y - mark_height / 2, length, mark_height}, steps, {}};
    for (int step = 0; step < steps; ++step) raster.pixels.push_back(scale(scale.low + range * (step + 0.5) / steps));
    const Box box = raster.box;
    figure.add_shape(heading);
    figure.add_shape(std::move(raster));
    figure.add_shape(make_outline(box));
    std::vector<Text> labels;
    // Long numbers get fewer ticks.
    for (int count : {4, 3, 2}) {
        labels.clear();
        double total = 0;
        for (const Tick& tick : make_round_ticks(scale.low, scale.high, count)) {
            const Point at{box.left + length * (tick.value - scale.low) / range, box.get_bottom() + 6};
            labels.push_back({at, tick.label, Align::middle, horizontal, small_font_size});
            total += measure_text_length(labels.back()) + 4;
        }
        if (total <= length + overhang) break;
    }
    for (const Text& label : labels)
        figure.add_shape(
            Line{{{label.at.x, box.get_bottom()}, {label.at.x, box.get_bottom() + 2}}, colours::muted, 0.4});
    add_labels_that_fit(figure, labels);
}

void add_entry(Figure& figure, FlowLayout& flow, const LegendEntry& entry, double width) {
    using enum LegendEntry::Mark;
    constexpr double max_label_length = 170, gap = 3;
    const double mark = entry.mark == line || entry.mark == dashes ? 13 : entry.mark == none ? -gap : mark_height;
    Text label = truncate_text({{}, entry.label}, std::min(max_label_length, width - mark - gap));
    const Point at = flow.allocate_slot(mark + gap + measure_text_length(label), line_height),
                centre{at.x + mark / 2, at.y};
    if (entry.mark == square) {
        add_swatch(figure, {at.x, at.y - mark / 2, mark, mark}, entry.colour);
    } else if (entry.mark == dot) {
        add_marker(figure, centre, 2, entry.colour);
    } else if (entry.mark == ring) {
        add_ring(figure, centre, 2, entry.colour);
    } else if (entry.mark != none) {
        figure.add_shape(Line{{at, {at.x + mark, at.y}}, entry.colour, entry.weight, entry.mark == dashes});
    }
    label.at = {at.x + mark + gap, at.y};
    figure.add_shape(label);
}

}  // namespace

Figure draw_legend(const std::vector<ColourBar>& bars, const std::vector<LegendEntry>& entries, double width) {
    Figure figure;
    FlowLayout flow(width);
    for (std::size_t i = 0; i <= entries.size(); ++i) {
        for (const ColourBar& bar : bars) {
            if (bar.entries_before == i) add_bar(figure, flow, bar, width);
        }
        if (i < entries.size()) add_entry(figure, flow, entries[i], width);
    }
    return figure;
}

}  // namespace gclust

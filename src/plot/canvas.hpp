#pragma once

#include <functional>
#include <string>
#include <vector>

#include "gclust/plot/figure_style.hpp"
#include "plot/legend.hpp"
#include "plot/primitives.hpp"

namespace gclust {

/// How a plot area scales with the page size.
enum class Proportions {
    rows,   // the height depends on the row count, not on the width
    chart,  // an unspecified side is proportional to the other
    fixed,  // the aspect ratio is constant
};

/// The preferred size of a figure's plot area, excluding labels.
struct Area {
    double width;
    double height;
    Proportions proportions;
};

/// The minimum width and height of a plot area.
inline constexpr double min_area_side = 24;

/// The drawing target of a figure. Labels surround `area`, notes go under the title, and the legend at the bottom.
struct Canvas {
    Box area;
    Box page;  // the maximum size of the whole figure; its position is ignored
    Figure figure = {};
    std::vector<std::string> notes = {};
    std::vector<ColourBar> bars = {};
    std::vector<LegendEntry> legend = {};

    /// The maximum label length beside the area, and above or below it.
    double get_side_label_length() const;
    double get_end_label_length() const;
};

/// Returns the maximum bounds of a figure, excluding margins. Throws a UsageError for a size out of range.
Box get_page_bounds(const FigureStyle& style);

/// Calls `draw` with other areas until the whole figure has the size asked for. Throws a UsageError if that is too
/// small.
Figure compose_figure(const FigureStyle& style, const std::string& title, Area preferred,
                      const std::function<void(Canvas&)>& draw);

/// A figure that only says why there is nothing to draw.
Figure compose_notice(const FigureStyle& style, const std::string& title, const std::string& reason);

/// Names the rows, to the left of all that has been drawn, if the area is high enough.
void add_side_title(Canvas& canvas, const std::string& title);

}  // namespace gclust

#pragma once

#include <string>
#include <vector>

#include "gclust/plot/figure.hpp"

namespace gclust {

struct LegendEntry {
    enum class Mark { none, square, dot, ring, line, dashes };

    std::string label;
    Colour colour;
    Mark mark = Mark::square;
    double weight = 0.9;  // of a line
};

struct ColourBar {
    std::string heading;
    ColourScale scale;
    std::size_t entries_before = 0;
};

/// The bars and the entries, side by side from the origin on as many lines of `width` as they need.
Figure draw_legend(const std::vector<ColourBar>& bars, const std::vector<LegendEntry>& entries, double width);

}  // namespace gclust

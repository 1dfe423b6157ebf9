#pragma once

#include <algorithm>
#include <cstddef>

#include "plot/canvas.hpp"

namespace gclust {

/// Equal panels in rows.
struct PanelGrid {
    /// One row of as many panels as fit in `width`, from 1 to `max_columns`.
    static PanelGrid fit_columns(std::size_t max_columns, double width, double min_panel_width, Point gap) {
        const auto count = static_cast<std::size_t>(std::max(0.0, width + gap.x) / (min_panel_width + gap.x));
        return {std::clamp<std::size_t>(count, 1, max_columns), 1, gap};
    }

    PanelGrid with_panel_count(std::size_t count) const { return {columns, (count + columns - 1) / columns, gap}; }

    /// The area that gives each panel this size.
    Area get_area(double width, double height, Proportions proportions) const {
        return {static_cast<double>(columns) * (width + gap.x) - gap.x,
                static_cast<double>(rows) * (height + gap.y) - gap.y, proportions};
    }

    Box get_panel(const Box& area, std::size_t index) const {
        const double width = std::max(min_area_side, (area.width + gap.x) / static_cast<double>(columns) - gap.x);
        const double height = std::max(line_pitch, (area.height + gap.y) / static_cast<double>(rows) - gap.y);
        const std::size_t row = index / columns, column = index % columns;
        return {static_cast<double>(column) * (width + gap.x), static_cast<double>(row) * (height + gap.y), width,
                height};
    }

    std::size_t columns;
    std::size_t rows;
    Point gap;  // between columns, and between rows
};

}  // namespace gclust

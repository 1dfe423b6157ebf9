#pragma once

#include <functional>
#include <string>

#include "gclust/plot/module_figures.hpp"
#include "plot/panel_grid.hpp"

namespace gclust {

struct PanelLayout {
    double min_width;
    double width;  // preferred
    double height;
    Point gap;
    std::size_t default_count;  // the most panels, unless modules or a height are given
};

struct ModulePanel {
    Box box;
    Index module;
    const TraitTest* test;  // null if the trait was not tested
    bool is_first_column;
    bool is_last_row;  // no panel lies under it
};

/// A figure with a panel for each module, from the lowest p of the sheet's `trait` up. Each panel is headed by its
/// module and q. `draw` gets all panels that fit, and adds their contents, the legend and the notes.
Figure compose_module_panels(const ModuleView& view, const TraitTests& tests, Index trait,
                             const ModuleFigureOptions& options, const std::string& title, const PanelLayout& layout,
                             const std::function<void(Canvas&, const std::vector<ModulePanel>&)>& draw);

}  // namespace gclust

#include "plot/module_panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

/// The room that the vertical axis of the first column takes.
constexpr double vertical_axis_width = 30;
/// Panels shrink to this fraction of their height before a row of them is left out.
constexpr double min_height_fraction = 0.75;

void add_panel_heading(Figure& figure, const ModulePanel& panel, const std::string& name) {
    const Box& box = panel.box;
    const double y = box.top - 7;
    double room = box.width;
    if (panel.test != nullptr && !std::isnan(panel.test->log_q)) {
        const Text q{
            {box.get_right(), y}, "q = " + format_q(panel.test->log_q), Align::end, horizontal, small_font_size};
        if (const double length = measure_text_length(q) + label_gap; length < 0.75 * room) {
            figure.add_shape(q);
            room -= length;
        }
    }
    Text heading{.at = {box.left, y}, .content = "Module " + name, .bold = true};
    if (measure_text_length(heading) > room) heading.content = name;
    figure.add_shape(truncate_text(heading, room));
}

}  // namespace

Figure compose_module_panels(const ModuleView& view, const TraitTests& tests, Index trait,
                             const ModuleFigureOptions& options, const std::string& title, const PanelLayout& layout,
                             const std::function<void(Canvas&, const std::vector<ModulePanel>&)>& draw) {
    std::vector<Index> modules = get_selected_modules(view, options);
    std::erase_if(modules, [&](Index module) { return view.get_heatmap_rows(module).empty(); });
    if (modules.empty()) return compose_notice(options.style, title, "There are no modules to draw.");
    std::vector<const TraitTest*> module_tests(view.members.size());
    for (const TraitTest& test : tests.rows) {
        if (test.trait == trait && !test.level) module_tests[test.module] = &test;
    }
    std::ranges::stable_sort(modules, {}, [&](Index module) {
        return get_association_rank(module_tests[module] != nullptr ? module_tests[module]->association
                                                                    : Association());
    });
    const bool is_unlimited = options.style.height || !options.modules.empty();
    const std::size_t max_count = is_unlimited ? modules.size() : std::min(modules.size(), layout.default_count);
    const double width = get_page_bounds(options.style).width - vertical_axis_width;
    const PanelGrid row = PanelGrid::fit_columns(max_count, width, layout.min_width, layout.gap);
    const Area preferred = row.with_panel_count(max_count).get_area(std::max(layout.width, layout.min_width),
                                                                    layout.height, Proportions::rows);

    return compose_figure(options.style, title, preferred, [&](Canvas& canvas) {
        const double row_count =
            (canvas.area.height + layout.gap.y) / (min_height_fraction * layout.height + layout.gap.y);
        const std::size_t full_rows =
            std::min(static_cast<std::size_t>(row_count), (max_count + row.columns - 1) / row.columns);
        const std::size_t count = std::min(modules.size(), row.columns * std::max<std::size_t>(full_rows, 1));
        const PanelGrid grid = row.with_panel_count(count);

        std::vector<ModulePanel> panels;
        for (std::size_t i = 0; i < count; ++i) {
            panels.push_back({grid.get_panel(canvas.area, i), modules[i], module_tests[modules[i]],
                              i % grid.columns == 0, i + grid.columns >= count});
            add_panel_heading(canvas.figure, panels.back(), view.names[modules[i]]);
        }
        draw(canvas, panels);
        if (count < modules.size())
            canvas.notes.push_back(
                fmt::format("The {} of {} modules with the strongest association.", count, modules.size()));
    });
}

}  // namespace gclust

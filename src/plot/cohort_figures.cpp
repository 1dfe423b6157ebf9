#include "plot/cohort_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <ranges>

#include "core/vectors.hpp"
#include "gclust/stats/p_values.hpp"
#include "plot/canvas.hpp"
#include "plot/panel_grid.hpp"
#include "plot/wgcna_colours.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_preservation_modules = 60;
constexpr std::size_t max_panel_genes = 120;
constexpr std::size_t max_panels_per_row = 3;
constexpr double min_panel_width = 85;
constexpr double panel_width = 140;
constexpr double panel_gap = 14;
constexpr double row_height = 9;
/// So that the colour of a class shows where `kept` is 0 or NaN.
constexpr double min_bar_length = 2.5;
/// Under a panel: for the axis of bars, and for the next heading.
constexpr double axis_margin = 28;
constexpr double heading_margin = 16;
/// Bars end here, a little past all that the reference has.
constexpr double max_bar_value = 1.25;

Colour get_preservation_colour(PreservationClass fate) {
    return fate == PreservationClass::preserved ? colours::accent
           : fate == PreservationClass::weak    ? colours::absent
                                                : colours::contrast;
}

PanelGrid make_cohort_grid(std::size_t panel_count, double width, double row_gap) {
    return PanelGrid::fit_columns(std::min(panel_count, max_panels_per_row), width, min_panel_width,
                                  {panel_gap, row_gap})
        .with_panel_count(panel_count);
}

void add_heading(Figure& figure, const Box& panel, const std::string& heading_text) {
    figure.add_shape(
        truncate_text({.at = {panel.left, panel.top - 7}, .content = heading_text, .bold = true}, panel.width));
}

void add_bars(Figure& figure, const Box& panel, const CohortPreservation& cohort, const std::vector<Index>& modules) {
    const auto get_x = [&](double kept) {
        return panel.left + std::clamp(kept / max_bar_value, 0.0, 1.0) * (panel.width - 8);
    };
    for (const double kept : {0.0, min_kept_fraction, 1.0}) {
        figure.add_shape(Line{{{get_x(kept), panel.top}, {get_x(kept), panel.get_bottom() + 2}}, colours::rule});
        figure.add_shape(Text{{get_x(kept), panel.get_bottom() + 7},
                              fmt::format("{}", kept),
                              Align::middle,
                              horizontal,
                              small_font_size});
    }
    const double pitch = panel.height / static_cast<double>(modules.size());
    double y = panel.top + pitch / 2;
    for (Index module : modules) {
        const Preservation& found = cohort.modules[module];
        const double end = panel.left + std::fmax(min_bar_length, get_x(found.kept) - panel.left);
        if (std::isnan(found.kept))
            figure.add_shape(Text{{end + 9, y}, "NA", Align::start, horizontal, small_font_size, colours::muted});
        if (found.classification != PreservationClass::untested) {
            figure.add_shape(Patch{{panel.left, y - pitch / 3, end - panel.left, 2 * pitch / 3},
                                   get_preservation_colour(found.classification)});
        }
        if (is_significant_q(found.differs_log_q)) figure.add_shape(Dot{{end + 4, y}, 1.3, colours::foreground});
        y += pitch;
    }
    add_heading(figure, panel, cohort.name);
    add_texts(figure,
              wrap_text({{panel.get_centre().x, panel.get_bottom() + 16}, "Share of coherence kept", Align::middle},
                        panel.width + panel_gap / 2, 2));
}

Matrix correlate_signed_genes(const Profiles& profiles, const std::vector<Index>& genes,
                              const std::vector<float>& signs) {
    const Matrix vectors = profiles.read(genes);
    Matrix r(genes.size(), genes.size(), missing);
    for (std::size_t i = 0; i < genes.size(); ++i) {
        for (std::size_t j = 0; j < genes.size(); ++j) {
            if (profiles.exclusion[genes[i]] == Exclusion::none && profiles.exclusion[genes[j]] == Exclusion::none)
                r(i, j) = signs[i] * signs[j] * compute_dot(vectors.get_row(i), vectors.get_row(j));
        }
    }
    return r;
}

Raster paint_correlations(const Matrix& r) {
    return {{},
            r.get_column_count(),
            r.values() | std::views::transform(make_diverging_scale(1)) | std::ranges::to<std::vector>()};
}

/// Returns the result of `module` in the cohort that shares most of its genes.
const Preservation& find_most_complete_result(const PreservationTable& table, Index module) {
    const auto count_genes = [&](const CohortPreservation& cohort) { return cohort.modules[module].signs.size(); };
    return std::ranges::max_element(table.cohorts, {}, count_genes)->modules[module];
}

std::size_t count_lost_modules(const PreservationTable& table) {
    return std::ranges::count_if(make_index_range(table.module_names.size()), [&](Index module) {
        return std::ranges::any_of(table.cohorts, [&](const CohortPreservation& cohort) {
            return cohort.modules[module].classification == PreservationClass::lost;
        });
    });
}

void draw_preservation(Canvas& canvas, const PreservationTable& table, const PanelGrid& grid, std::size_t count) {
    const std::vector<Index> modules =
        find_least_preserved_modules(table, std::min(count, count_fitting_rows(grid.get_panel(canvas.area, 0).height)));
    for (std::size_t position = 0; position < table.cohorts.size(); ++position) {
        const Box panel = grid.get_panel(canvas.area, position);
        add_bars(canvas.figure, panel, table.cohorts[position], modules);
        if (panel.left > 0) continue;
        const double pitch = panel.height / static_cast<double>(modules.size());
        for (std::size_t row = 0; row < modules.size(); ++row) {
            Point at{-4, panel.top + (static_cast<double>(row) + 0.5) * pitch};
            if (const std::optional<Colour> colour = find_wgcna_colour(table.module_names[modules[row]])) {
                add_marker(canvas.figure, at - Point{2, 0}, 2.5, *colour);
                at.x -= 7;
            }
            canvas.figure.add_shape(
                truncate_text({at, table.module_names[modules[row]], Align::end, horizontal, small_font_size},
                              canvas.get_side_label_length()));
        }
    }
    add_side_title(canvas, "Module");
    for (PreservationClass fate : {PreservationClass::preserved, PreservationClass::weak, PreservationClass::lost})
        canvas.legend.push_back({std::string(format_preservation_class(fate)), get_preservation_colour(fate)});
    canvas.legend.push_back(
        {fmt::format("correlations differ, q ≤ {}", significant_q), colours::foreground, LegendEntry::Mark::dot});
    canvas.notes = {"A share of 1 is as coherent as in the reference."};
    if (modules.size() + 1 < table.module_names.size())
        canvas.notes.push_back(fmt::format("The {} of {} modules that are least preserved.", modules.size(),
                                           table.module_names.size() - 1));
}

}  // namespace

std::vector<Index> find_least_preserved_modules(const PreservationTable& table, std::size_t count) {
    // `kept` is NaN for a module that is no more coherent than random sets in the reference, so the class comes first.
    using Rank = std::pair<PreservationClass, double>;
    std::vector<std::optional<Rank>> ranks(table.module_names.size());
    for (const CohortPreservation& cohort : table.cohorts) {
        for (std::size_t module = 1; module < ranks.size(); ++module) {
            const Preservation& result = cohort.modules[module];
            if (result.classification == PreservationClass::untested) continue;
            const Rank rank{result.classification, std::fmin(result.kept, std::numeric_limits<double>::max())};
            ranks[module] = std::min(ranks[module].value_or(rank), rank);
        }
    }
    std::vector<Index> modules = make_index_range(ranks.size());
    std::erase_if(modules, [&](Index module) { return !ranks[module]; });
    std::ranges::stable_sort(modules, {}, [&](Index module) { return ranks[module]; });
    modules.resize(std::min(count, modules.size()));
    return modules;
}

std::vector<Matrix> correlate_in_each_cohort(const PreservationTable& table, Index module, std::size_t max_genes) {
    const Preservation& result = find_most_complete_result(table, module);
    if (result.signs.empty()) return {};
    std::vector<Index> shown = make_index_range(std::min(result.genes.size(), max_genes));
    for (Index& position : shown) position = static_cast<Index>(position * result.genes.size() / shown.size());
    const std::vector<Index> genes = gather_elements(result.genes, shown);
    const std::vector<float> signs = gather_elements(result.signs, shown);
    std::vector<Matrix> matrices{correlate_signed_genes(table.reference_profiles, genes, signs)};
    for (const CohortPreservation& cohort : table.cohorts)
        matrices.push_back(correlate_signed_genes(cohort.profiles, genes, signs));
    return matrices;
}

Figure plot_preservation(const PreservationTable& table, const FigureStyle& style) {
    // A height that the user gives decides how many modules are shown.
    const std::size_t count = find_least_preserved_modules(
                                  table, style.height ? table.module_names.size()
                                                      : std::max(max_preservation_modules, count_lost_modules(table)))
                                  .size();
    const std::string title = "Preservation of the modules of " + table.reference;
    if (count == 0) return compose_notice(style, title, "No module could be tested.");
    const PanelGrid grid =
        make_cohort_grid(table.cohorts.size(), 0.85 * get_page_bounds(style).width, axis_margin + heading_margin);
    return compose_figure(style, title,
                          grid.get_area(panel_width, row_height * static_cast<double>(count), Proportions::rows),
                          [&](Canvas& canvas) { draw_preservation(canvas, table, grid, count); });
}

Figure plot_side_by_side(const PreservationTable& table, Index module, const FigureStyle& style) {
    const Preservation& fullest = find_most_complete_result(table, module);
    const std::string title = fmt::format("Module {} in each cohort", table.module_names[module]);
    if (fullest.signs.empty())
        return compose_notice(style, title, fmt::format("It could not be tested: {}.", fullest.note));
    const std::vector<Matrix> r = correlate_in_each_cohort(table, module, max_panel_genes);
    std::vector<std::pair<std::string, Raster>> panels{{table.reference, paint_correlations(r.front())}};
    for (const CohortPreservation& cohort : table.cohorts) {
        panels.emplace_back(
            fmt::format("{}: {}", cohort.name, format_preservation_class(cohort.modules[module].classification)),
            paint_correlations(r[panels.size()]));
    }
    const PanelGrid grid = make_cohort_grid(panels.size(), get_page_bounds(style).width, heading_margin + 4);
    return compose_figure(
        style, title, grid.get_area(panel_width, panel_width, Proportions::fixed), [&](Canvas& canvas) {
            std::size_t position = 0;
            for (auto [heading, raster] : panels) {
                raster.box = grid.get_panel(canvas.area, position++);
                raster.box.width = raster.box.height = std::min(raster.box.width, raster.box.height);
                canvas.figure.add_shape(raster);
                canvas.figure.add_shape(make_outline(raster.box));
                add_heading(canvas.figure, raster.box, heading);
            }
            canvas.bars = {{"r", make_diverging_scale(1)}};
            canvas.notes = {fmt::format("{} of its {}, from the reference's hub down.", r.front().get_row_count(),
                                        format_count(fullest.size, "gene")),
                            "Genes that run against the module there are turned over."};
        });
}

}  // namespace gclust

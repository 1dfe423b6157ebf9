#include "plot/score_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "annotate/levels.hpp"
#include "gclust/core/error.hpp"
#include "plot/canvas.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

/// Scores beyond this many standard deviations take the last colour.
constexpr double score_colour_limit = 3;
constexpr std::size_t max_score_panels = 24;
constexpr std::size_t max_dot_modules = 60;
constexpr std::size_t max_dot_groups = 60;

/// A module's scores in standard deviations.
std::vector<double> get_standard_scores(const ModuleView& view, Index module) {
    const auto row = view.scores.eigengenes.values.get_row(module - 1);
    const auto count = std::ranges::count_if(row, [](double score) { return !std::isnan(score); });
    std::vector<double> scores(row.begin(), row.end());
    for (double& score : scores) score *= std::sqrt(static_cast<double>(count - 1));
    return scores;
}

std::string label_scored_module(const ModuleView& view, Index module) {
    std::string label = view.names[module];
    for (const std::string& gene : get_top_gene_labels(view, module, 2)) label += " " + gene;
    return label;
}

/// At most `count` of the selected modules, in the table's order.
std::vector<Index> select_scored_modules(const ModuleView& view, const ModuleFigureOptions& options,
                                         std::size_t count) {
    return select_largest_modules(view, get_selected_modules(view, options), count);
}

void note_omitted_modules(Canvas& canvas, const ModuleView& view, const ModuleFigureOptions& options,
                          std::size_t drawn_count) {
    if (const std::size_t count = get_selected_modules(view, options).size(); count > drawn_count)
        canvas.notes.push_back(fmt::format("The {} largest of {} modules.", drawn_count, count));
}

std::size_t count_grid_columns(std::size_t item_count) {
    return static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(item_count))));
}

struct PlacedCell {
    Index cell;
    Point at;  // in the unit square, with y downwards
};

/// The shown cells that have a position. Each section fills its own square of a grid, and keeps its aspect ratio.
std::vector<PlacedCell> lay_out_sections(const ModuleView& view, const CellPositions& positions) {
    std::map<std::string, std::vector<Index>> sections;
    for (Index cell : view.shown) {
        if (std::isfinite(positions.points[cell][0] + positions.points[cell][1]))
            sections[positions.sections.empty() ? "" : positions.sections[cell]].push_back(cell);
    }
    constexpr double filled_fraction = 0.92;
    const std::size_t columns = count_grid_columns(sections.size());
    std::vector<PlacedCell> placed;
    std::size_t index = 0;
    for (const auto& [name, cells] : sections) {
        const std::vector<PlanePoint> points = gather_elements(positions.points, cells);
        const auto [left, right] = std::ranges::minmax(points, {}, [](const PlanePoint& point) { return point[0]; });
        const auto [bottom, top] = std::ranges::minmax(points, {}, [](const PlanePoint& point) { return point[1]; });
        const double extent = std::max(right[0] - left[0], top[1] - bottom[1]);
        const double scale = extent > 0 ? filled_fraction / extent : 0;
        const std::size_t row = index / columns, column = index++ % columns;
        const Point centre{static_cast<double>(column) + 0.5, static_cast<double>(row) + 0.5};
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const Point offset{points[i][0] - (left[0] + right[0]) / 2, (bottom[1] + top[1]) / 2 - points[i][1]};
            placed.push_back({cells[i], 1 / static_cast<double>(columns) * (centre + scale * offset)});
        }
    }
    return placed;
}

struct GroupScore {
    double count = 0;
    double sum = 0;
    double above_mean_count = 0;
};

std::vector<GroupScore> sum_scores_by_group(const std::vector<double>& scores, const Trait& groups) {
    std::vector<GroupScore> sums(groups.levels.size());
    for (std::size_t cell = 0; cell < scores.size(); ++cell) {
        if (std::isnan(scores[cell] + groups.values[cell])) continue;
        GroupScore& group = sums[static_cast<std::size_t>(groups.values[cell])];
        ++group.count;
        group.sum += scores[cell];
        group.above_mean_count += scores[cell] > 0 ? 1 : 0;
    }
    return sums;
}

/// The indices of at most `max_dot_groups` levels, the largest, in ascending order.
std::vector<Index> select_largest_levels(const Trait& groups) {
    const std::vector<GroupScore> sizes = sum_scores_by_group(std::vector<double>(groups.values.size()), groups);
    std::vector<Index> levels = make_index_range(sizes.size());
    std::ranges::stable_sort(levels, std::greater(), [&](Index level) { return sizes[level].count; });
    levels.resize(std::min(levels.size(), max_dot_groups));
    std::ranges::sort(levels);
    return levels;
}

}  // namespace

Figure plot_scores(const ModuleView& view, const CellPositions& positions, const ModuleFigureOptions& options) {
    const std::string title = "Module scores";
    const std::vector<Index> modules = select_scored_modules(view, options, max_score_panels);
    const std::vector<PlacedCell> placed = lay_out_sections(view, positions);
    if (modules.empty()) return compose_notice(options.style, title, "There are no modules.");
    if (placed.empty()) return compose_notice(options.style, title, "No coordinates are known.");
    const std::size_t columns = count_grid_columns(modules.size()), rows = (modules.size() + columns - 1) / columns;
    const ColourScale colour_scale = make_diverging_scale(score_colour_limit);
    constexpr double heading_height = 10;
    const double preferred_side = std::min(240.0, 460 / static_cast<double>(columns));
    const Area preferred{preferred_side * static_cast<double>(columns),
                         (preferred_side + heading_height) * static_cast<double>(rows), Proportions::fixed};
    return compose_figure(options.style, title, preferred, [&](Canvas& canvas) {
        canvas.notes = {
            fmt::format("{} at the coordinates {}.", format_sample_count(view, placed.size()), positions.name)};
        note_omitted_modules(canvas, view, options, modules.size());
        canvas.bars = {{"Score, in standard deviations", colour_scale}};
        const double width = canvas.area.width / static_cast<double>(columns);
        const double height = canvas.area.height / static_cast<double>(rows);
        const double side = std::max(1.0, std::min(width - label_gap, height - heading_height));
        const double radius = std::clamp(0.4 * side / std::sqrt(static_cast<double>(placed.size())), 0.3, 3.0);
        for (std::size_t panel = 0; panel < modules.size(); ++panel) {
            const std::size_t row = panel / columns, column = panel % columns;
            const Point corner{canvas.area.left + width * static_cast<double>(column),
                               canvas.area.top + height * static_cast<double>(row) + heading_height};
            canvas.figure.add_shape(truncate_text({.at = corner - Point{0, heading_height / 2},
                                                   .content = label_scored_module(view, modules[panel]),
                                                   .size = small_font_size},
                                                  side));
            canvas.figure.add_shape(Patch{{corner.x, corner.y, side, side}, colours::rule});
            // High scores are drawn last, so that a rare type stays visible.
            const std::vector<double> scores = get_standard_scores(view, modules[panel]);
            std::vector<PlacedCell> ordered = placed;
            std::ranges::stable_sort(ordered, {},
                                     [&](const PlacedCell& own) { return std::fmax(scores[own.cell], -HUGE_VAL); });
            for (const auto& [cell, at] : ordered)
                canvas.figure.add_shape(Dot{corner + side * at, radius, colour_scale(scores[cell])});
        }
    });
}

Trait choose_dot_groups(const ModuleView& view, const SampleSheet& sheet, bool is_named) {
    if (is_named) {
        const Trait& trait = sheet.traits.at(0);
        if (trait.is_text()) return trait;
        if (trait.is_single_column() && is_few_valued(trait)) return convert_numbers_to_labels(trait);
        throw DataError(
            fmt::format("‹figure› dots needs a column of groups, got {}; name another with ‹trait›", trait.name));
    }
    const Trait* best = nullptr;
    double best_squares = -1;
    for (const Trait& trait : sheet.traits) {
        if (trait.levels.size() < 2 || trait.levels.size() > max_dot_groups) continue;
        double squares = 0;
        for (Index module = 1; module <= view.get_module_count(); ++module) {
            for (const GroupScore& group : sum_scores_by_group(get_standard_scores(view, module), trait))
                squares += group.count > 0 ? group.sum * group.sum / group.count : 0;
        }
        if (squares <= best_squares) continue;
        best = &trait;
        best_squares = squares;
    }
    if (best == nullptr)
        throw DataError(
            fmt::format("the sample sheet has no column of 2 to {} groups; name one with ‹trait›", max_dot_groups));
    return *best;
}

Figure plot_dots(const ModuleView& view, const Trait& groups, const ModuleFigureOptions& options) {
    const std::string title = "Module scores by " + groups.name;
    const std::vector<Index> modules = select_scored_modules(view, options, max_dot_modules);
    if (modules.empty()) return compose_notice(options.style, title, "There are no modules.");
    const std::vector<Index> levels = select_largest_levels(groups);
    std::vector<std::vector<GroupScore>> sums;
    sums.reserve(modules.size());
    for (Index module : modules) sums.push_back(sum_scores_by_group(get_standard_scores(view, module), groups));
    const ColourScale colour_scale = make_diverging_scale(score_colour_limit);
    constexpr double preferred_pitch = 13, outline_width = 0.3;
    const auto column_count = static_cast<double>(levels.size()), row_count = static_cast<double>(modules.size());
    const Area preferred{preferred_pitch * column_count, preferred_pitch * row_count, Proportions::rows};
    return compose_figure(options.style, title, preferred, [&](Canvas& canvas) {
        canvas.notes = {
            fmt::format("A dot's area is the fraction of the group's {}s that score above the overall mean.",
                        view.model.observation_noun)};
        note_omitted_modules(canvas, view, options, modules.size());
        if (levels.size() < groups.levels.size())
            canvas.notes.push_back(fmt::format("The {} largest of {} groups.", levels.size(), groups.levels.size()));
        canvas.bars = {{"Mean score, in standard deviations", colour_scale}};
        const Box& area = canvas.area;
        const double width = area.width / column_count, height = area.height / row_count;
        const auto get_centre = [&](std::size_t row, std::size_t column) {
            return Point{area.left + width * (static_cast<double>(column) + 0.5),
                         area.top + height * (static_cast<double>(row) + 0.5)};
        };
        std::vector<Text> labels;
        labels.reserve(levels.size());
        for (std::size_t column = 0; column < levels.size(); ++column) {
            labels.push_back(truncate_text({{get_centre(0, column).x, area.get_bottom() + label_gap},
                                            groups.levels[levels[column]],
                                            Align::end,
                                            upwards,
                                            small_font_size},
                                           canvas.get_end_label_length()));
        }
        for (std::size_t row = 0; row < modules.size(); ++row) {
            labels.push_back(truncate_text({{area.left - label_gap, get_centre(row, 0).y},
                                            label_scored_module(view, modules[row]),
                                            Align::end,
                                            horizontal,
                                            small_font_size},
                                           canvas.get_side_label_length()));
            for (std::size_t column = 0; column < levels.size(); ++column) {
                const GroupScore& group = sums[row][levels[column]];
                if (group.above_mean_count == 0) continue;
                const double radius = 0.44 * std::min(width, height) * std::sqrt(group.above_mean_count / group.count);
                canvas.figure.add_shape(Dot{get_centre(row, column), radius + outline_width, colours::muted});
                canvas.figure.add_shape(Dot{get_centre(row, column), radius, colour_scale(group.sum / group.count)});
            }
        }
        add_labels_that_fit(canvas.figure, labels);
    });
}

}  // namespace gclust

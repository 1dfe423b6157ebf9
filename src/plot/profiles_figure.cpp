#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>
#include <map>
#include <ranges>
#include <utility>

#include "annotate/levels.hpp"
#include "core/random.hpp"
#include "gclust/core/error.hpp"
#include "plot/chart.hpp"
#include "plot/design_figures.hpp"
#include "plot/module_panels.hpp"

namespace gclust {
namespace {

constexpr double min_box_pitch = 6;
constexpr double max_box_width = 14;
/// A panel with more replicates shows only their boxes or means, or an evenly spaced sample of a scatter.
constexpr std::size_t max_replicate_dots = 600;
/// Numbers closer than this fraction of their range, as the doses of a dilution series are, are spaced evenly.
constexpr double min_step_fraction = 0.02;
/// Tukey's rule, in interquartile ranges.
constexpr double whisker_reach = 1.5;

enum class ProfileStyle { boxes, lines, scatter };

/// The horizontal axis that all panels share.
struct ProfileAxis {
    ProfileAxis(const Trait& trait, bool has_numeric_levels) {
        if (!trait.is_text()) {
            double low = missing, high = missing;
            for (const double value : trait.values) {
                low = std::fmin(low, value);
                high = std::fmax(high, value);
            }
            axis = make_padded_axis(trait.name, std::isnan(low) ? 0 : low, std::isnan(high) ? 0 : high);
            return;
        }
        style = has_numeric_levels ? ProfileStyle::lines : ProfileStyle::boxes;
        if (has_numeric_levels) positions = parse_level_numbers(trait.levels).value_or(positions);
        const auto is_crowded = [&](double a, double b) {
            return b - a < min_step_fraction * (positions.back() - positions.front());
        };
        if (positions.empty() || std::ranges::adjacent_find(positions, is_crowded) != positions.end())
            positions = std::ranges::to<std::vector<double>>(make_index_range(trait.levels.size()));
        const double padding = has_numeric_levels ? 0.05 * (positions.back() - positions.front()) : 0.5;
        axis = {trait.name, positions.front() - padding, positions.back() + padding};
        for (const auto& [position, label] : std::views::zip(positions, trait.levels))
            axis.ticks.push_back({position, label});
    }

    ProfileStyle style = ProfileStyle::scatter;
    Axis axis;
    std::vector<double> positions;  // by level
};

/// R's default, type 7.
double compute_quantile(const std::vector<double>& sorted, double probability) {
    const double rank = probability * static_cast<double>(sorted.size() - 1);
    const auto below = static_cast<std::size_t>(rank);
    return std::lerp(sorted[below], sorted[std::min(below + 1, sorted.size() - 1)], rank - static_cast<double>(below));
}

class ProfilePainter {
public:
    ProfilePainter(Canvas& canvas, const ModulePanel& panel, const ProfileDesign& design, const ProfileAxis& x,
                   const Axis& y)
        : figure_(canvas.figure),
          box_(panel.box),
          x_(x),
          y_(y),
          series_count_(design.series ? design.series->levels.size() : 1) {
        figure_.add_shape(Line{{to_point(x.axis.low, 0), to_point(x.axis.high, 0)}, colours::rule, 0.4});
        std::vector<Tick> ticks = make_round_ticks(y.low, y.high, 3);
        for (Tick& tick : ticks) tick = {to_point(0, tick.value).y, panel.is_first_column ? tick.label : ""};
        add_vertical_axis(figure_, box_, false, ticks, "");
        if (panel.is_last_row && x.style != ProfileStyle::boxes) {
            add_horizontal_axis(figure_, box_, x.axis);
            return;
        }
        figure_.add_shape(Line{{{box_.left, box_.get_bottom()}, {box_.get_right(), box_.get_bottom()}}});
        if (panel.is_last_row) add_level_labels(canvas.get_end_label_length());
    }

    void draw_replicates(const std::vector<Replicate>& replicates) {
        const double radius = std::clamp(get_dot_radius(box_, replicates.size()), 0.6, 1.1);
        if (x_.style == ProfileStyle::scatter) {
            for (const Replicate& one : replicates | std::views::stride(replicates.size() / max_replicate_dots + 1))
                figure_.add_shape(Dot{to_point(one.first, one.score), radius, get_series_colour(one.second)});
            return;
        }
        std::map<std::pair<double, double>, std::vector<double>> groups;  // by series and level
        for (const Replicate& one : replicates) groups[{one.second, one.first}].push_back(one.score);
        std::map<double, Line> mean_lines;
        Random jitter(1);
        for (auto& [key, scores] : groups) {
            const auto [series, level] = key;
            const Colour colour = get_series_colour(series);
            const double position = x_.positions[static_cast<Index>(level)];
            double centre = to_point(position, 0).x, spread = 0;
            if (x_.style == ProfileStyle::boxes) {
                const double pitch =
                    std::min(max_box_width, 0.8 * get_level_width() / static_cast<double>(series_count_));
                centre += pitch * (series - static_cast<double>(series_count_ - 1) / 2);
                spread = 0.5 * pitch;
                std::ranges::sort(scores);
                add_box(scores, centre, 0.85 * pitch, colour);
            } else {
                const double mean =
                    std::ranges::fold_left(scores, 0.0, std::plus()) / static_cast<double>(scores.size());
                mean_lines.try_emplace(series, Line{{}, colour, 0.9})
                    .first->second.points.push_back(to_point(position, mean));
            }
            if (replicates.size() > max_replicate_dots) continue;
            for (const double score : scores)
                figure_.add_shape(
                    Dot{{centre + spread * (jitter.draw_uniform() - 0.5), to_point(0, score).y}, radius, colour});
        }
        for (const Line& line : mean_lines | std::views::values) figure_.add_shape(line);
    }

private:
    static Colour get_series_colour(double series) { return get_category_colour(static_cast<std::size_t>(series)); }

    double get_level_width() const { return box_.width / static_cast<double>(x_.positions.size()); }

    Point to_point(double x, double y) const {
        return {box_.left + box_.width * (x - x_.axis.low) / (x_.axis.high - x_.axis.low),
                box_.get_bottom() - box_.height * (std::clamp(y, y_.low, y_.high) - y_.low) / (y_.high - y_.low)};
    }

    void add_level_labels(double max_length) {
        std::vector<Text> labels;
        labels.reserve(x_.axis.ticks.size());
        for (const Tick& tick : x_.axis.ticks)
            labels.push_back({{to_point(tick.value, 0).x, box_.get_bottom() + 6},
                              tick.label,
                              Align::middle,
                              horizontal,
                              small_font_size});
        const auto is_too_long = [&](const Text& label) { return measure_text_length(label) + 2 > get_level_width(); };
        if (std::ranges::any_of(labels, is_too_long)) {
            for (Text& label : labels) {
                label = truncate_text({{label.at.x, box_.get_bottom() + label_gap},
                                       label.content,
                                       Align::end,
                                       upwards,
                                       choose_font_size(get_level_width()).value_or(min_font_size)},
                                      max_length);
            }
        }
        add_labels_that_fit(figure_, labels);
    }

    void add_box(const std::vector<double>& sorted, double centre, double width, Colour colour) {
        const double lower = compute_quantile(sorted, 0.25), upper = compute_quantile(sorted, 0.75);
        const double reach = whisker_reach * (upper - lower);
        const auto get_y = [&](double score) { return to_point(0, score).y; };
        const double low = *std::ranges::lower_bound(sorted, lower - reach);
        const double high = *std::prev(std::ranges::upper_bound(sorted, upper + reach));
        figure_.add_shape(Line{{{centre, get_y(low)}, {centre, get_y(high)}}, colour});
        const Box box{centre - width / 2, get_y(upper), width, get_y(lower) - get_y(upper)};
        figure_.add_shape(Patch{box, mix_colours(colour, colours::page_background, 0.8)});
        figure_.add_shape(make_outline(box, colour));
        const double median = get_y(compute_quantile(sorted, 0.5));
        figure_.add_shape(Line{{{box.left, median}, {box.get_right(), median}}, colours::foreground, 0.8});
    }

    Figure& figure_;
    Box box_;
    const ProfileAxis& x_;
    const Axis& y_;
    std::size_t series_count_;
};

/// The range of the scores in all panels. Among many replicates, which are not drawn, it leaves out the extremes.
Axis make_score_axis(const std::vector<std::vector<Replicate>>& panels) {
    double low = 0, high = 0;
    for (const std::vector<Replicate>& replicates : panels) {
        auto scores = std::ranges::to<std::vector>(replicates | std::views::transform(&Replicate::score));
        if (scores.empty()) continue;
        std::ranges::sort(scores);
        const double tail = scores.size() > max_replicate_dots ? 0.001 : 0;
        low = std::min(low, compute_quantile(scores, tail));
        high = std::max(high, compute_quantile(scores, 1 - tail));
    }
    return make_padded_axis("", low, high);
}

void describe_profiles(Canvas& canvas, const SampleSheet& sheet, const ProfileDesign& design, ProfileStyle style,
                       bool has_dots, bool has_q) {
    if (design.series) {
        canvas.legend.push_back({design.series->name + ":", colours::foreground, LegendEntry::Mark::none});
        for (const auto& [level, label] : std::views::enumerate(design.series->levels)) {
            canvas.legend.push_back({label, get_category_colour(level),
                                     style == ProfileStyle::lines ? LegendEntry::Mark::line : LegendEntry::Mark::dot});
        }
    }
    if (style == ProfileStyle::boxes) canvas.notes.emplace_back("Boxes show medians and quartiles.");
    if (style == ProfileStyle::lines) canvas.notes.emplace_back("Lines join the means.");
    if (has_dots)
        canvas.notes.push_back(sheet.unit ? "A dot is the mean of one " + sheet.unit->name + "."
                                          : "A dot is one sample.");
    const Trait& tested = sheet.traits[design.tested_trait];
    if (has_q) {
        canvas.notes.push_back(
            fmt::format("q tests {}{}{}.", tested.kind == TraitKind::interaction ? "the interaction " : "", tested.name,
                        sheet.covariates.empty() ? "" : " after the covariates; the values are not adjusted"));
    }
}

}  // namespace

Figure plot_profiles(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests,
                     const ProfileDesign& design, const ModuleFigureOptions& options) {
    const std::size_t series_count = design.series ? design.series->levels.size() : 1;
    if (series_count > category_count) {
        throw DataError(fmt::format("{} has {} levels, and at most {} have distinct colours; choose another ‹trait›",
                                    design.series->name, series_count, category_count));
    }
    // The few-valued numbers of single cells are those of clusters, which have no order.
    const ProfileAxis x(design.axis, design.axis.kind == TraitKind::groups && view.model.has_replicates);
    const double box_count =
        x.style == ProfileStyle::boxes ? static_cast<double>(x.positions.size() * series_count) : 0;
    const PanelLayout layout{std::max(88.0, min_box_pitch * box_count), 105, 58, {12, 22}, 24};
    const std::string title =
        "Eigengenes by " + design.axis.name + (design.series ? " and " + design.series->name : "");
    return compose_module_panels(view, tests, design.tested_trait, options, title, layout,
                                 [&](Canvas& canvas, const std::vector<ModulePanel>& panels) {
                                     std::vector<std::vector<Replicate>> replicates;
                                     replicates.reserve(panels.size());
                                     for (const ModulePanel& panel : panels) {
                                         replicates.push_back(collect_replicates(
                                             view.scores.eigengenes.values.get_row(panel.module - 1), design.axis,
                                             design.series ? &*design.series : nullptr, sheet.unit));
                                     }
                                     const Axis y = make_score_axis(replicates);
                                     for (const auto& [panel, own] : std::views::zip(panels, replicates))
                                         ProfilePainter(canvas, panel, design, x, y).draw_replicates(own);
                                     add_side_title(canvas, "Eigengene (SD)");
                                     const TraitTest* const best = panels.front().test;
                                     describe_profiles(canvas, sheet, design, x.style,
                                                       replicates.front().size() <= max_replicate_dots,
                                                       best != nullptr && !std::isnan(best->log_q));
                                 });
}

}  // namespace gclust

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <utility>

#include "annotate/kaplan_meier.hpp"
#include "plot/chart.hpp"
#include "plot/design_figures.hpp"
#include "plot/module_panels.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// The first row of the numbers at risk lies this far under a panel, below its axis and its own heading.
constexpr double risk_table_offset = 35;
constexpr double risk_label_width = 25;
constexpr double risk_row_pitch = 7.5;
constexpr double censor_mark_length = 3;
/// The least distance between the ticks of time, which leaves room for a number at risk at each.
constexpr double min_time_tick_spacing = 30;
constexpr std::array half_names{"low", "high"};
constexpr std::array half_colours{colours::accent, colours::contrast};

using SurvivalCurve = std::vector<SurvivalStep>;

/// The curves of the subjects up to the median score, and of those above it.
std::array<SurvivalCurve, 2> estimate_median_split(const std::vector<Replicate>& subjects) {
    if (subjects.empty()) return {};
    auto scores = std::ranges::to<std::vector>(subjects | std::views::transform(&Replicate::score));
    const double median = compute_median(scores);
    std::array<std::vector<SurvivalTime>, 2> halves;
    for (const Replicate& subject : subjects)
        halves.at(subject.score > median ? 1 : 0).push_back({subject.first, subject.second != 0});
    return {estimate_survival_curve(halves[0]), estimate_survival_curve(halves[1])};
}

void add_survival_curve(Figure& figure, const Chart& chart, const SurvivalCurve& curve, Colour colour) {
    Line line{{chart.to_point(0, 1)}, colour, 0.9};
    for (const SurvivalStep& step : curve) {
        const Point point = chart.to_point(step.time, step.survival), half_mark{0, censor_mark_length / 2};
        line.points.push_back({point.x, line.points.back().y});
        line.points.push_back(point);
        if (step.has_censoring) figure.add_shape(Line{{point - half_mark, point + half_mark}, colour, 0.4});
    }
    figure.add_shape(std::move(line));
}

void draw_survival_panel(Figure& figure, const ModulePanel& panel, const std::array<SurvivalCurve, 2>& curves,
                         const std::string& time_name, double max_time) {
    const Box& box = panel.box;
    const int tick_count = std::clamp(static_cast<int>(box.width / min_time_tick_spacing), 2, 5);
    const Axis time{truncate_text({{}, time_name}, box.width).content, 0, max_time, false,
                    make_round_ticks(0, max_time, tick_count)};
    const Chart chart(figure, box, time,
                      {panel.is_first_column ? "Survival" : "", 0, 1.03, false, make_round_ticks(0, 1, 2)});
    const double table_top = box.get_bottom() + risk_table_offset;
    figure.add_shape(Text{{box.left - risk_label_width, table_top - risk_row_pitch},
                          "At risk",
                          Align::start,
                          horizontal,
                          small_font_size,
                          colours::muted});
    for (std::size_t half = 0; half < curves.size(); ++half) {
        const Colour colour = half_colours.at(half);
        add_survival_curve(figure, chart, curves.at(half), colour);
        const double y = table_top + static_cast<double>(half) * risk_row_pitch;
        std::vector<Text> counts;
        counts.reserve(time.ticks.size());
        for (const Tick& tick : time.ticks) {
            counts.push_back({{chart.to_point(tick.value, 0).x, y},
                              std::to_string(count_at_risk(curves.at(half), tick.value)),
                              Align::middle,
                              horizontal,
                              small_font_size,
                              colour});
        }
        counts.push_back(
            {{box.left - risk_label_width, y}, half_names.at(half), Align::start, horizontal, small_font_size, colour});
        add_labels_that_fit(figure, counts);
    }
    if (panel.test == nullptr || std::isnan(panel.test->association.effect)) return;
    figure.add_shape(Text{.at = {box.left + 4, box.get_bottom() - 6},
                          .content = fmt::format("HR {:.3g}", std::exp(panel.test->association.effect)),
                          .size = small_font_size,
                          .has_halo = true});
}

}  // namespace

Figure plot_survival(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests, Index trait,
                     const ModuleFigureOptions& options) {
    const Trait& survival = sheet.traits.at(trait);
    const Trait& events = survival.parts.at(0);
    const std::string time_name = survival.name.substr(0, survival.name.size() - events.name.size() - 1);
    const double max_time =
        std::ranges::fold_left(survival.values, 0.0, [](double a, double b) { return std::fmax(a, b); });
    const PanelLayout layout{115, 150, 85, {34, 68}, 6};
    return compose_module_panels(
        view, tests, trait, options, "Survival by eigengene", layout,
        [&](Canvas& canvas, const std::vector<ModulePanel>& panels) {
            for (const ModulePanel& panel : panels) {
                const auto scores = view.scores.eigengenes.values.get_row(panel.module - 1);
                draw_survival_panel(canvas.figure, panel,
                                    estimate_median_split(collect_replicates(scores, survival, &events, sheet.unit)),
                                    time_name, max_time > 0 ? max_time : 1);
            }
            canvas.legend = {{"high: above the median", half_colours[1], LegendEntry::Mark::line},
                             {"low", half_colours[0], LegendEntry::Mark::line}};
            canvas.notes = {
                "Kaplan-Meier curves; a tick is a censored time.",
                fmt::format(
                    "The hazard ratio (HR) for one SD and q are from Cox regression on the continuous eigengene{}.",
                    sheet.covariates.empty() ? "" : " and the covariates")};
        });
}

}  // namespace gclust

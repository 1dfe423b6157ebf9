#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "gclust/filter/score_genes.hpp"
#include "plot/canvas.hpp"
#include "plot/chart.hpp"
#include "plot/stage_figures.hpp"

namespace gclust {
namespace {

/// `scores` are sorted, and none is NaN.
void draw_scores(Canvas& canvas, const FilterScores& input, const std::vector<double>& scores) {
    Figure& figure = canvas.figure;
    const bool has_null = !input.null_scores.empty();
    std::vector<double> across(input.null_scores.begin(), input.null_scores.end());
    if (!has_null) {
        across.resize(scores.size());
        std::iota(across.begin(), across.end(), 1);
    }
    const auto count_at_least = [&](double height) -> std::size_t {
        return scores.end() - std::ranges::lower_bound(scores, height);
    };

    const Box& box = canvas.area;
    const Axis x =
        make_padded_axis(has_null ? "Score expected of independent genes" : "Rank", across.front(), across.back());
    const Axis y = make_padded_axis(fmt::format("Observed score ({})", input.criterion), scores.front(), scores.back());
    const Chart chart(figure, box, x, y);
    std::vector<Tick> counts = make_round_ticks(y.low, y.high, std::clamp(static_cast<int>(box.height / 14), 3, 10));
    for (Tick& tick : counts) tick = {chart.to_point(x.low, tick.value).y, fmt::to_string(count_at_least(tick.value))};
    add_vertical_axis(figure, box, true, counts, "Genes at or above this score");

    Point last{-1, -1};
    for (std::size_t i = 0; i < scores.size(); ++i) {
        const Point point = chart.to_point(across[i], scores[i]);
        if (std::hypot(point.x - last.x, point.y - last.y) < 0.25) continue;  // hidden by its neighbours
        figure.add_shape(Dot{last = point, 1.2, scores[i] >= input.cut ? colours::accent : colours::absent});
    }
    std::vector<LegendEntry>& key = canvas.legend;
    if (!std::isnan(input.cut)) {
        const std::size_t passed = count_at_least(input.cut);
        key = {{format_count(passed, "gene") + " passed", colours::accent, LegendEntry::Mark::dot},
               {fmt::format("{} did not", scores.size() - passed), colours::absent, LegendEntry::Mark::dot}};
    }
    if (input.cut >= y.low && input.cut <= y.high) {
        figure.add_shape(
            Line{{chart.to_point(x.low, input.cut), chart.to_point(x.high, input.cut)}, colours::contrast, 0.7, true});
        key.push_back({fmt::format("cut at {:.4g}", input.cut), colours::contrast, LegendEntry::Mark::dashes});
    }
    if (has_null) {
        canvas.notes = {fmt::format("Sorted scores against their mean in {} random tables of this shape.", null_tables),
                        "Independent genes lie on a straight line; structure bends it upwards."};
    } else {
        canvas.notes = {"A given matrix has no samples, so there is no null to compare with."};
    }
}

}  // namespace

Figure plot_filter_scores(const FilterScores& input, const FigureStyle& style) {
    std::vector<double> scores(input.scores.begin(), input.scores.end());
    std::erase_if(scores, [](double score) { return std::isnan(score); });
    std::ranges::sort(scores);
    const std::string title = input.null_scores.empty() ? "Gene scores" : "Gene scores against chance";
    if (scores.empty()) return compose_notice(style, title, "No gene has a score.");
    return compose_figure(style, title, {240, 200, Proportions::chart},
                          [&](Canvas& canvas) { draw_scores(canvas, input, scores); });
}

}  // namespace gclust

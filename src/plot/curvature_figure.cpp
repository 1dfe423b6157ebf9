#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "plot/canvas.hpp"
#include "plot/chart.hpp"
#include "plot/stage_figures.hpp"

namespace gclust {
namespace {

constexpr std::size_t bins = 20;
constexpr double curve_panel_width = 190;
constexpr double panel_height = 150;
/// Room for the axis of the next panel.
constexpr double curve_panel_gap = 46;
/// On a narrower page, one panel goes under the other.
constexpr double min_width_for_two_panels = 330;
using Histogram = std::array<std::size_t, bins>;

Histogram count_curvature(const std::vector<double>& curvature) {
    Histogram counts{};
    for (double value : curvature) {
        if (!std::isnan(value)) ++counts[std::min(bins - 1, static_cast<std::size_t>(value * bins))];
    }
    return counts;
}

void add_distribution(Canvas& canvas, const Box& box, const CurvatureClusters& found) {
    Figure& figure = canvas.figure;
    struct Series {
        std::string name;
        Colour colour;
        const std::vector<double>& curvature;
    };
    std::vector<Series> all{{"data", colours::accent, found.genes.curvature}};
    if (found.null) all.push_back({"shuffled", get_category_colour(1), found.null->curvature});
    std::size_t tallest = 4;  // keeps the ticks whole
    for (const Series& series : all) tallest = std::max(tallest, std::ranges::max(count_curvature(series.curvature)));
    const Axis y{"Genes with two or more links", 0, 1.05 * static_cast<double>(tallest)};
    const Chart chart(figure, box, {fmt::format("Curvature at Tcor {:g}", found.tcor), 0, 1}, y);

    const double width = 0.86 / bins / static_cast<double>(all.size());
    std::vector<LegendEntry>& key = canvas.legend;
    for (const Series& series : all) {
        const Histogram counts = count_curvature(series.curvature);
        for (std::size_t bin = 0; bin < bins; ++bin) {
            const double left = (static_cast<double>(bin) + 0.07) / bins + width * static_cast<double>(key.size());
            const Point corner = chart.to_point(left, static_cast<double>(counts[bin]));
            figure.add_shape(
                Patch{{corner.x, corner.y, width * box.width, box.get_bottom() - corner.y}, series.colour});
        }
        const std::size_t curved = std::ranges::count_if(series.curvature, [](double value) { return value > 0; });
        key.push_back({fmt::format("{}: {} above 0", series.name, format_count(curved, "gene")), series.colour});
    }
    figure.add_shape(
        Line{{chart.to_point(found.tcurv, 0), chart.to_point(found.tcurv, y.high)}, colours::contrast, 0.7, true});
    key.push_back({fmt::format("Tcurv {:g}", found.tcurv), colours::contrast, LegendEntry::Mark::dashes});
}

/// The least gap between the values of one threshold.
double get_threshold_step(const std::vector<SweepPoint>& cells, double SweepPoint::* threshold, double widest) {
    double step = widest;
    for (const SweepPoint& cell : cells) {
        const double gap = std::abs(cell.*threshold - cells.front().*threshold);
        if (gap > 0) step = std::min(step, gap);
    }
    return step;
}

void add_sweep(Canvas& canvas, const Box& box, const CurvatureClusters& found) {
    Figure& figure = canvas.figure;
    const std::vector<SweepPoint>& cells = found.sweep.points;
    const Point half{get_threshold_step(cells, &SweepPoint::tcor, 0.1) / 2,
                     get_threshold_step(cells, &SweepPoint::tcurv, 0.2) / 2};
    const auto make_axis = [&](const char* title, double SweepPoint::* threshold, double room) {
        const auto [least, most] = std::ranges::minmax(cells, {}, threshold);
        return Axis{title, least.*threshold - room, most.*threshold + room};
    };
    const Axis x = make_axis("Tcor", &SweepPoint::tcor, half.x), y = make_axis("Tcurv", &SweepPoint::tcurv, half.y);
    const Chart chart(figure, box, x, y);
    const std::size_t most = std::ranges::max(cells, {}, &SweepPoint::clusters).clusters;
    const ColourScale scale = make_sequential_scale(0, std::max(4.0, static_cast<double>(most)));
    for (const SweepPoint& cell : cells) {
        const Point corner = chart.to_point(cell.tcor - half.x, cell.tcurv + half.y);
        const Point opposite = chart.to_point(cell.tcor + half.x, cell.tcurv - half.y);
        const Box place{corner.x, corner.y, opposite.x - corner.x, opposite.y - corner.y};
        figure.add_shape(Patch{place.with_margin(-0.25), scale(static_cast<double>(cell.clusters))});
    }
    canvas.bars.push_back({"Clusters", scale, canvas.legend.size()});
    if (found.tcor >= x.low && found.tcor <= x.high && found.tcurv >= y.low && found.tcurv <= y.high) {
        figure.add_shape(Dot{chart.to_point(found.tcor, found.tcurv), 3.2, colours::page_background});
        figure.add_shape(Dot{chart.to_point(found.tcor, found.tcurv), 2.2, colours::contrast});
        canvas.legend.push_back(
            {"used: " + format_count(found.islands.size(), "cluster"), colours::contrast, LegendEntry::Mark::dot});
    }
}

}  // namespace

Figure plot_curvature(const CurvatureClusters& found, const FigureStyle& style) {
    const bool has_thresholds = !std::isnan(found.tcor + found.tcurv), has_sweep = !found.sweep.points.empty();
    const bool has_both = has_thresholds && has_sweep;
    const bool is_stacked = has_both && get_page_bounds(style).width < min_width_for_two_panels &&
                            !(style.height && *style.height < *style.width);
    const bool is_beside = has_both && !is_stacked;
    const Area natural{is_beside ? 2 * curve_panel_width + curve_panel_gap : curve_panel_width,
                       is_stacked ? 2 * panel_height : panel_height, Proportions::chart};
    return compose_figure(style, "Curvature and its thresholds", natural, [&](Canvas& canvas) {
        Box box = canvas.area;
        if (is_beside) box.width = std::max(min_area_side, (box.width - curve_panel_gap) / 2);
        if (is_stacked) box.height = std::max(min_area_side, (box.height - curve_panel_gap) / 2);
        if (has_thresholds) add_distribution(canvas, box, found);
        if (is_beside) box.left += box.width + curve_panel_gap;
        if (is_stacked) box.top += box.height + curve_panel_gap;
        if (has_sweep) add_sweep(canvas, box, found);
        canvas.notes = {has_thresholds ? "A gene's curvature is the share of its neighbours' pairs that are linked."
                                       : "No Tcor stands out from the shuffled table, so no cluster is reported."};
    });
}

}  // namespace gclust

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "plot/canvas.hpp"
#include "plot/chart.hpp"
#include "plot/stage_figures.hpp"

namespace gclust {

Figure plot_modularity_curve(const MmcModules& found, Kernel kernel, const FigureStyle& style) {
    const bool by_beta = kernel == Kernel::power;
    const char* symbol = by_beta ? "β" : "σ";
    const auto to_chart_point = [&](CurvePoint point) {
        return Point{by_beta ? compute_beta(point.sigma) : point.sigma, point.modularity};
    };
    const Point chosen = to_chart_point({found.sigma, found.modularity});
    if (!std::isfinite(chosen.x + chosen.y)) return compose_notice(style, "Modularity", "There was nothing to search.");
    std::vector<Point> curve;
    Point least = chosen, most = chosen;
    for (const CurvePoint& tried : found.curve) {
        const Point point = to_chart_point(tried);
        if (!std::isfinite(point.y)) continue;
        curve.push_back(point);
        least = {std::min(least.x, point.x), std::min(least.y, point.y)};
        most = {std::max(most.x, point.x), std::max(most.y, point.y)};
    }

    Axis x{symbol, least.x / 1.15, most.x * 1.15, true};
    if (x.high > 4 * x.low) {
        for (int exponent = -3; exponent < 4; ++exponent) {
            for (double digit : {1, 2, 5}) {
                const double value = digit * std::pow(10, exponent);
                x.ticks.push_back({value, fmt::format("{:g}", value)});
            }
        }
    }
    const Axis y = make_padded_axis("Modularity Q", least.y, most.y);
    return compose_figure(
        style, fmt::format("Modularity against {}", symbol), {250, 170, Proportions::chart}, [&](Canvas& canvas) {
            Figure& figure = canvas.figure;
            const Chart chart(figure, canvas.area, x, y);
            figure.add_shape(Line{
                {chart.to_point(chosen.x, y.low), chart.to_point(chosen.x, chosen.y)}, colours::contrast, 0.7, true});
            std::vector<Point> points = curve;
            for (Point& point : points) point = chart.to_point(point.x, point.y);
            if (points.size() > 1) figure.add_shape(Line{points, colours::accent, 0.9});
            constexpr std::size_t max_dots = 80;
            if (points.size() <= max_dots) {
                for (const Point& point : points) figure.add_shape(Dot{point, 1.4, colours::accent});
            }
            figure.add_shape(Dot{chart.to_point(chosen.x, chosen.y), 2.4, colours::contrast});
            canvas.legend = {{"best Q seen", colours::accent, LegendEntry::Mark::line},
                             {fmt::format("{} = {:.3g}, Q = {:.4f}, {}", symbol, chosen.x, chosen.y,
                                          format_count(found.partition.module_count(), "module")),
                              colours::contrast, LegendEntry::Mark::dot}};
            canvas.notes = {"Q is high in noise too, so its height is no evidence of modules."};
        });
}

}  // namespace gclust

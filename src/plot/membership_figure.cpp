#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "annotate/levels.hpp"
#include "core/derived_views.hpp"
#include "core/vectors.hpp"
#include "plot/canvas.hpp"
#include "plot/chart.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

/// A gene is named for each so many square points of the chart.
constexpr double area_per_name = 5500;

struct Gene {
    Index gene;
    double membership;  // its size
    double r;           // turned over with the gene
    bool is_opposed;
};

/// The r of membership with the association; NaN if either is flat.
double correlate_axes(const std::vector<Gene>& genes) {
    std::vector<double> x, y;
    for (const Gene& gene : genes) {
        x.push_back(gene.membership);
        y.push_back(gene.r);
    }
    return genes.size() > 2 && standardise_vector(x) > 0 && standardise_vector(y) > 0 ? compute_dot(x, y) : missing;
}

/// `genes` has the best first.
void draw_genes(Canvas& canvas, const ModuleView& view, Colour colour, const std::vector<Gene>& genes,
                const std::string& y_title) {
    const Box& box = canvas.area;
    const auto make_axis = [&](std::string title, double Gene::* value) {
        const auto [least, most] = std::ranges::minmax(genes, {}, value);
        const double room = std::max(0.02, 0.04 * (most.*value - least.*value));
        return make_padded_axis(std::move(title), least.*value - room, most.*value + room);
    };
    const Axis x = make_axis("Membership (|r| with the eigengene)", &Gene::membership),
               y = make_axis(y_title, &Gene::r);
    const Chart chart(canvas.figure, box, x, y);
    if (y.low < 0 && y.high > 0)
        canvas.figure.add_shape(Line{{chart.to_point(x.low, 0), chart.to_point(x.high, 0)}, colours::rule});

    const double radius = get_dot_radius(box, genes.size());
    std::vector<Point> points;
    std::vector<NamedPoint> named;
    for (const Gene& gene : genes) {
        points.push_back(chart.to_point(gene.membership, gene.r));
        if (gene.is_opposed) {
            add_ring(canvas.figure, points.back(), radius, colour);
        } else {
            add_marker(canvas.figure, points.back(), radius, colour);
        }
        if (static_cast<double>(named.size()) < std::max(3.0, box.width * box.height / area_per_name))
            named.push_back({points.back(), view.modules.get_label(gene.gene)});
    }
    label_points(canvas.figure, box, named, points, radius);
    if (std::ranges::any_of(genes, &Gene::is_opposed)) {
        canvas.legend = {{"runs with the module", colour, LegendEntry::Mark::dot},
                         {"runs against it, turned over", colour, LegendEntry::Mark::ring}};
    }
}

}  // namespace

Figure plot_membership(const ModuleView& view, Index module, const Trait& trait, std::span<const Trait> covariates,
                       const FigureStyle& style) {
    const std::string title = fmt::format("Module {} and {}", view.names[module], trait.name);
    const Trait tested = trait.levels.size() == 2 ? make_indicator(trait, 1) : trait;
    const std::vector<Index> rows = view.get_heatmap_rows(module);
    const std::vector<Association> found =
        test_association(select_rows(view.expression->values, rows), tested, covariates);
    std::vector<Gene> genes;
    double total = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double membership = view.membership[rows[i]];
        if (std::isnan(membership + found[i].r)) continue;
        const bool is_negated = membership < 0 && !tested.is_text();  // a multiple R has no sign
        genes.push_back({rows[i], std::abs(membership), is_negated ? -found[i].r : found[i].r, is_negated});
        total += genes.back().r;
    }
    if (genes.empty()) return compose_notice(style, title, "None of its genes could be compared with this trait.");
    std::ranges::stable_sort(genes, std::greater(),
                             [&](const Gene& gene) { return gene.membership * (total < 0 ? -gene.r : gene.r); });

    const std::string y_title = fmt::format(
        "Each gene's {}{} with {}", covariates.empty() ? "" : "partial ", tested.is_text() ? "overall R" : "r",
        format_trait_label(trait, trait.levels.size() == 2 ? std::optional<Index>(1) : std::nullopt));
    // Genes of one module are not independent, so this r has no p.
    const double r = correlate_axes(genes);
    return compose_figure(style, title, {220, 190, Proportions::chart}, [&](Canvas& canvas) {
        draw_genes(canvas, view, get_outline_colour(get_module_colour(view, module)), genes, y_title);
        canvas.notes = {format_count(genes.size(), "gene") + " in " +
                            format_sample_count(view, view.expression->samples.size()) +
                            (std::isnan(r) ? "." : fmt::format("; r = {} between the axes.", format_r(r))),
                        "Those strongest on both are named."};
    });
}

}  // namespace gclust

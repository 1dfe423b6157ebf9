#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "annotate/sample_components.hpp"
#include "core/random.hpp"
#include "correlation/outliers.hpp"
#include "gclust/annotate/linear_model.hpp"
#include "plot/chart.hpp"
#include "plot/shown_modules.hpp"
#include "plot/trait_colours.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_labelled_outliers = 15;

struct Samples {
    SampleComponents components;
    std::vector<Outlier> outliers;
    std::vector<std::string> names;  // as all here, by the profiles' columns
    std::optional<Trait> trait = {};
};

/// A lone trait is taken as it is. Of several, the one of the lowest p on either component, which allows for the
/// number of its levels and of its samples.
std::optional<Trait> choose_trait(std::span<const Trait> traits, const Profiles& profiles, const Matrix& scores) {
    std::optional<Trait> best;
    double min_log_p = missing;
    for (Trait trait : traits) {
        trait.values = gather_elements(trait.values, profiles.samples);
        if (traits.size() == 1) return trait;
        if (!trait.is_single_column() || trait.levels.size() > category_count ||
            find_skip_reason(trait, {}) != SkipReason::none)
            continue;
        for (const Association& association : test_association(scores, trait, {})) {
            if (std::isnan(association.log_p) || association.log_p >= min_log_p) continue;
            min_log_p = association.log_p;
            best = trait;
        }
    }
    return best;
}

void draw_sample_dots(Canvas& canvas, const Samples& samples) {
    const Matrix& scores = samples.components.scores;
    const auto make_axis = [&](std::size_t row) {
        const auto [least, most] = std::ranges::minmax(scores.get_row(row));
        return make_padded_axis(
            fmt::format("PC{} ({:.1f}% of variance)", row + 1, 100 * samples.components.variance_explained[row]), least,
            most);
    };
    const Chart chart(canvas.figure, canvas.area, make_axis(0), make_axis(1));
    const double radius = get_dot_radius(canvas.area, scores.get_column_count());
    std::vector<Point> points;
    points.reserve(scores.get_column_count());
    for (std::size_t column = 0; column < scores.get_column_count(); ++column)
        points.push_back(chart.to_point(scores(0, column), scores(1, column)));

    std::vector<Colour> fills(points.size(), colours::accent);
    if (samples.trait) {
        const TraitColours by_trait(*samples.trait);
        for (Index column = 0; column < fills.size(); ++column) fills[column] = by_trait.get_colour(column);
        if (samples.trait->is_text())
            canvas.legend.push_back({samples.trait->name + ":", colours::foreground, LegendEntry::Mark::none});
        by_trait.add_legend(canvas, LegendEntry::Mark::dot);
    }
    // Names often go by group, and the last group would hide the others. Unknown samples lie beneath.
    std::vector<Index> order = make_index_range(points.size());
    Random(1).shuffle(order);
    std::stable_partition(order.begin(), order.end(), [&](Index column) { return fills[column] == colours::absent; });
    for (Index column : order) add_marker(canvas.figure, points[column], radius, fills[column]);

    if (samples.outliers.empty()) return;
    constexpr double ring_margin = 1.5;
    std::vector<NamedPoint> named;
    for (const Outlier& outlier : samples.outliers) {
        add_ring(canvas.figure, points[outlier.column], radius + ring_margin, colours::foreground);
        add_marker(canvas.figure, points[outlier.column], radius, fills[outlier.column]);
        if (named.size() < max_labelled_outliers)
            named.push_back({points[outlier.column], samples.names[outlier.column]});
    }
    const std::size_t shown = label_points(canvas.figure, canvas.area, named, points, radius + ring_margin).size();
    canvas.legend.push_back({"outlier", colours::foreground, LegendEntry::Mark::ring});
    canvas.notes.emplace_back("An outlier is far from the others over all genes, which two components may not show.");
    if (shown < samples.outliers.size())
        canvas.notes.push_back(fmt::format("{} of {} are named.", shown, samples.outliers.size()));
}

}  // namespace

Figure plot_samples(const ModuleView& view, std::span<const Trait> traits, const ModuleFigureOptions& options) {
    // The source of single cells has no profiles by cell.
    const Profiles profiles = view.model.is_reduced ? make_profiles(*view.expression) : *view.source.get_profiles();
    std::vector<Index> genes = profiles.usable;
    std::erase_if(genes, [&](Index gene) {
        return !view.is_usable(gene) || (!options.modules.empty() &&
                                         std::ranges::count(options.modules, view.modules.partition.module[gene]) == 0);
    });
    const std::string title = "The " + view.model.observation_noun + 's';
    if (genes.empty()) return compose_notice(options.style, title, "No gene varies.");
    Samples samples{
        find_sample_components(profiles, genes, 2), {}, gather_elements(view.expression->samples, profiles.samples)};
    if (view.model.has_replicates) samples.outliers = find_outliers(profiles);  // a far cell is only of a rare type
    samples.trait = choose_trait(traits, profiles, samples.components.scores);
    return compose_figure(options.style, title, {250, 210, Proportions::chart}, [&](Canvas& canvas) {
        canvas.notes = {fmt::format("{} on the first two principal components of {}.",
                                    format_sample_count(view, samples.names.size()),
                                    format_count(genes.size(), "standardised gene"))};
        draw_sample_dots(canvas, samples);
        if (samples.outliers.empty() && view.model.has_replicates) canvas.notes.emplace_back("None is an outlier.");
    });
}

}  // namespace gclust

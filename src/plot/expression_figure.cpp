#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/vectors.hpp"
#include "plot/shown_modules.hpp"
#include "plot/trait_colours.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_raster_side = 1200;  // a side
constexpr double eigengene_height = 36;

/// Sorts after every number.
double replace_nan_with_infinity(double value) {
    return std::isnan(value) ? std::numeric_limits<double>::infinity() : value;
}

std::vector<Index> order_samples(const TableView& table, std::span<const double> eigengene, const Trait* trait) {
    std::vector<Index> order = order_by_name(table.samples);
    std::ranges::stable_sort(order, {}, [&](Index sample) {
        return std::pair(trait != nullptr ? replace_nan_with_infinity(trait->values[sample]) : 0,
                         replace_nan_with_infinity(eigengene[sample]));
    });
    return order;
}

/// Each gene in standard deviations from its mean, averaged over neighbours where there are too many to see.
Raster paint_genes(const ModuleView& view, std::span<const Index> genes, std::span<const Index> samples,
                   const ColourScale& scale) {
    const std::size_t rows = std::min(genes.size(), max_raster_side),
                      columns = std::min(samples.size(), max_raster_side);
    std::vector<double> sums(rows * columns), counts(rows * columns);
    std::vector<double> values(view.expression->samples.size());
    for (std::size_t i = 0; i < genes.size(); ++i) {
        view.expression->values.read(genes[i], values);
        std::vector<std::size_t> column_indices;
        std::vector<double> known;
        for (std::size_t j = 0; j < samples.size(); ++j) {
            if (std::isnan(values[samples[j]])) continue;
            column_indices.push_back(j);
            known.push_back(values[samples[j]]);
        }
        standardise_vector(known);
        const double deviations = std::sqrt(static_cast<double>(known.size()) - 1);
        for (std::size_t k = 0; k < known.size(); ++k) {
            const std::size_t cell = i * rows / genes.size() * columns + column_indices[k] * columns / samples.size();
            sums[cell] += deviations * known[k];
            ++counts[cell];
        }
    }
    Raster raster{{}, columns, std::vector<Colour>(sums.size())};
    std::ranges::transform(sums, counts, raster.pixels.begin(),
                           [&](double sum, double count) { return scale(sum / count); });
    return raster;
}

void add_eigengene(Figure& figure, const Box& box, std::span<const double> eigengene, std::span<const Index> samples,
                   Colour colour) {
    double most = 0;
    for (double value : eigengene) most = std::fmax(most, std::abs(value));
    const double width = box.width / static_cast<double>(samples.size()), gap = width > 2 ? 0.15 * width : 0;
    const double zero = box.get_centre().y;
    for (std::size_t j = 0; j < samples.size(); ++j) {
        const double rise = eigengene[samples[j]] / most * box.height / 2;
        if (std::isnan(rise)) continue;
        const double left = box.left + static_cast<double>(j) * width + gap / 2;
        figure.add_shape(
            Patch{{left, std::min(zero, zero - rise), width - gap, std::abs(rise)}, get_outline_colour(colour)});
    }
    figure.add_shape(Line{{{box.left, zero}, {box.get_right(), zero}}, colours::muted, 0.4});
    figure.add_shape(Text{.at = {box.get_right() + 3, zero}, .content = "Eigengene", .size = small_font_size});
}

void add_trait(Canvas& canvas, const Box& strip, const Trait& trait, std::span<const Index> samples) {
    const TraitColours colours(trait);
    Raster raster{strip, std::min(samples.size(), max_raster_side), {}};
    for (std::size_t j = 0; j < raster.columns; ++j)
        raster.pixels.push_back(colours.get_colour(samples[j * samples.size() / raster.columns]));
    canvas.figure.add_shape(std::move(raster));
    canvas.figure.add_shape(truncate_text(
        {.at = {strip.get_right() + 3, strip.get_centre().y}, .content = trait.name, .size = small_font_size},
        canvas.get_side_label_length()));
    colours.add_legend(canvas, LegendEntry::Mark::square);
}

/// Names all genes if there is room, and otherwise the hub; and the samples if there is room.
void add_names(Canvas& canvas, const ModuleView& view, Index hub, std::span<const Index> genes,
               std::span<const Index> samples) {
    const Box& box = canvas.area;
    const double height = box.height / static_cast<double>(genes.size()),
                 width = box.width / static_cast<double>(samples.size());
    for (std::size_t i = 0; i < genes.size(); ++i) {
        if (!choose_font_size(height) && genes[i] != hub) continue;
        const double type = choose_font_size(height).value_or(small_font_size);
        const Point at{box.get_right() + 3, std::max(type / 2, (static_cast<double>(i) + 0.5) * height)};
        canvas.figure.add_shape(truncate_text(
            {.at = at, .content = view.modules.get_label(genes[i]), .size = type, .bold = genes[i] == hub},
            canvas.get_side_label_length()));
    }
    for (std::size_t j = 0; j < samples.size() && choose_font_size(width); ++j) {
        const Point at{(static_cast<double>(j) + 0.5) * width, box.get_bottom() + 3};
        canvas.figure.add_shape(truncate_text({at, view.expression->samples[samples[j]], Align::end, upwards,
                                               choose_font_size(width).value_or(small_font_size)},
                                              canvas.get_end_label_length()));
    }
}

}  // namespace

Figure plot_expression(const ModuleView& view, Index module, const Trait* trait, const FigureStyle& style) {
    const std::string title = "Module " + view.names[module];
    const std::vector<Index> genes = view.get_heatmap_rows(module);
    if (genes.empty()) return compose_notice(style, title, "None of its genes varies in this table.");
    const std::span<const double> eigengene = view.eigengenes.values.get_row(module - 1);
    const std::vector<Index> samples = order_samples(*view.expression, eigengene, trait);
    const ColourScale scale = make_diverging_scale(3);
    Raster cells = paint_genes(view, genes, samples, scale);

    std::vector<std::string> notes{
        fmt::format("{} in {}, the hub in bold. The eigengene explains {:.0f}% of their variance.",
                    format_count(genes.size(), "gene"), format_sample_count(view, samples.size()),
                    100 * view.eigengenes.variance_explained[module - 1])};
    if (const auto against = std::ranges::count_if(genes, [&](Index gene) { return view.membership[gene] < 0; })) {
        notes.push_back(fmt::format("At the bottom, running against it: {}.", format_count(against, "gene")));
    }
    const auto rows = static_cast<double>(genes.size()), columns = static_cast<double>(samples.size());
    // Genes too many to name need no great height.
    constexpr double max_named_height = 420, unnamed_height = 240;
    const double height =
        choose_font_size(max_named_height / rows) ? std::min(max_named_height, 8 * rows) : unnamed_height;
    return compose_figure(style, title, {std::clamp(14 * columns, 150.0, 340.0), height, Proportions::rows},
                          [&](Canvas& canvas) {
                              const Box& box = canvas.area;
                              cells.box = box;
                              canvas.figure.add_shape(cells);
                              canvas.figure.add_shape(make_outline(box));
                              add_names(canvas, view, view.members[module].front(), genes, samples);
                              canvas.bars = {{"z-score", scale}};
                              double top = -3;
                              if (trait != nullptr) {
                                  top -= strip_width + 4;
                                  add_trait(canvas, {0, top + 3, box.width, strip_width + 1}, *trait, samples);
                              }
                              const double rise = std::min(eigengene_height, canvas.get_end_label_length());
                              add_eigengene(canvas.figure, {0, top - rise, box.width, rise}, eigengene, samples,
                                            get_module_colour(view, module));
                              canvas.notes = notes;
                          });
}

}  // namespace gclust

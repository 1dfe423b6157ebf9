#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "annotate/block_means.hpp"
#include "plot/canvas.hpp"
#include "plot/module_colours.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

/// A bin is then at least two dots wide in a PNG.
constexpr std::size_t max_bins = 600;
constexpr std::size_t max_averaged_modules = 600;
constexpr double preferred_side = 400;

/// A module's interval on both axes.
struct Band {
    Index module;
    double start;
    double length;
};

std::string get_measure_name(const ModuleView& view, std::string_view of_samples) {
    return std::string(view.expression != nullptr ? of_samples : "Similarity");
}

/// Colours the bands along the top and left of the area, and names the widest that have room.
void add_bands(Canvas& canvas, std::vector<Band> bands, const ModuleView& view) {
    std::ranges::stable_sort(bands, std::greater(), [](const Band& band) { return std::lround(100 * band.length); });
    constexpr double edge = -strip_width - 2;
    const double length = 0.85 * std::min(canvas.get_side_label_length(), canvas.get_end_label_length());
    std::vector<Text> left, top;
    bool fit_level = true, are_short = true;
    const auto fills =
        get_adjacent_colours(view, std::ranges::to<std::vector>(bands | std::views::transform(&Band::module)));
    for (const auto& [band, fill] : std::views::zip(bands, fills)) {
        const double gap = std::min(0.6, band.length / 5), start = band.start + gap / 2;
        add_swatch(canvas.figure, {edge, start, strip_width, band.length - gap}, fill);
        add_swatch(canvas.figure, {start, edge, band.length - gap, strip_width}, fill);
        if (band.length < 2 && band.length < bands.front().length / 2) continue;  // a name would seem its neighbour's
        const double middle = band.start + band.length / 2;
        left.push_back(truncate_text(
            {{edge - label_gap, middle}, view.names[band.module], Align::end, horizontal, small_font_size}, length));
        top.push_back({{middle, edge - label_gap}, left.back().content, Align::start, upwards, small_font_size});
        fit_level = fit_level && measure_text_length(left.back()) + 2 < band.length;
        are_short = are_short && measure_text_length(left.back()) < canvas.page.width / 16;
    }
    // Long names would take the room of the data, in a second lane or along a second side.
    add_staggered_labels(canvas.figure, left, are_short);
    if (fit_level) {
        for (const Text& label : top)
            canvas.figure.add_shape(
                Text{label.at - Point{0, 3}, label.content, Align::middle, horizontal, small_font_size});
    } else if (are_short) {
        add_staggered_labels(canvas.figure, top);
    }
    add_side_title(canvas, "Module");
}

std::vector<Colour> map_to_colours(const Matrix& values, const ColourScale& scale) {
    std::vector<Colour> entry_colours(values.values().size());
    std::ranges::transform(values.values(), entry_colours.begin(), scale);
    return entry_colours;
}

void add_means(Figure& figure, const Matrix& means, double entry_size, const ColourScale& scale) {
    Text number{{}, "0.00", Align::middle, horizontal, small_font_size};
    if (measure_text_length(number) + 2 > entry_size) number.size = min_font_size;
    if (measure_text_length(number) + 2 > entry_size) return;
    for (Index a = 0; a < means.get_row_count(); ++a) {
        for (Index b = 0; b < means.get_row_count(); ++b) {
            if (std::isnan(means(a, b))) continue;
            figure.add_shape(Text{{(b + 0.5) * entry_size, (a + 0.5) * entry_size},
                                  format_r(means(a, b)),
                                  Align::middle,
                                  horizontal,
                                  number.size,
                                  get_contrasting_colour(scale(means(a, b)))});
        }
    }
}

/// The largest size among the values, rounded up to a tenth.
double get_scale_maximum(const Matrix& values) {
    double most = 0.1;
    for (double value : values.values()) most = std::fmax(most, std::abs(value));
    return std::ceil(10 * most - 1e-3) / 10;
}

}  // namespace

Figure plot_correlations(const ModuleView& view, const ModuleFigureOptions& options) {
    std::vector<Index> genes;
    std::vector<Band> bands;
    const auto append_module = [&](Index module) {
        const std::vector<Index> rows = view.get_heatmap_rows(module);
        if (!rows.empty())
            bands.push_back({module, static_cast<double>(genes.size()), static_cast<double>(rows.size())});
        genes.insert(genes.end(), rows.begin(), rows.end());
    };
    for (Index module : get_ordered_modules(view, options)) append_module(module);
    const std::size_t assigned = genes.size(), modules = bands.size();
    if (options.all_genes || assigned == 0) append_module(0);

    const std::string title = view.expression != nullptr ? "Correlations between genes" : "Similarities between genes";
    if (genes.empty()) return compose_notice(options.style, title, "No gene has values to compare.");
    const std::size_t bin_size = (genes.size() + max_bins - 1) / max_bins;
    std::vector<Index> bin = make_index_range(genes.size());
    for (Index& position : bin) position /= bin_size;
    Matrix means = compute_block_means(view.source, genes, bin, true);
    for (std::size_t i = 0; i < means.get_row_count(); ++i) {
        if (i * bin_size + 1 == std::min(genes.size(), (i + 1) * bin_size)) means(i, i) = 1;  // a gene with itself
    }

    std::vector<std::string> notes{
        modules > 0
            ? fmt::format("{} in {}.", format_count(assigned, "gene"), format_count(modules, "module"))
            : fmt::format("There are no modules; {} in the order of their names.", format_count(genes.size(), "gene"))};
    if (const std::size_t left = view.modules.genes.size() - genes.size(); left > 0) {
        notes.front() += fmt::format(" Not shown: {}.", format_count(left, "other gene"));
    }
    if (assigned > 0 && genes.size() > assigned) notes.emplace_back("The genes in no module come last, as 0.");
    if (bin_size > 1) notes.push_back(fmt::format("Each square is the mean over {0} by {0} genes.", bin_size));

    const ColourScale scale = make_diverging_scale(1);
    const std::vector<Colour> entry_colours = map_to_colours(means, scale);
    return compose_figure(
        options.style, title, {preferred_side, preferred_side, Proportions::fixed}, [&](Canvas& canvas) {
            const Box& box = canvas.area;
            const double gene_width = box.width / static_cast<double>(means.get_row_count() * bin_size);
            canvas.figure.add_shape(Raster{box, means.get_row_count(), entry_colours});
            canvas.figure.add_shape(make_outline(box));
            std::vector<Band> placed = bands;
            for (Band& band : placed) {
                band = {band.module, band.start * gene_width, band.length * gene_width};
                if (band.module != 0)
                    canvas.figure.add_shape(make_outline({band.start, band.start, band.length, band.length},
                                                         colours::foreground, std::min(0.7, band.length / 8)));
            }
            if (modules > 0) add_bands(canvas, placed, view);
            const std::optional<double> type = choose_font_size(gene_width);
            for (std::size_t i = 0; i < genes.size() && type; ++i) {
                const Point at{box.get_right() + 3, (static_cast<double>(i) + 0.5) * gene_width};
                canvas.figure.add_shape(
                    truncate_text({.at = at, .content = view.modules.get_label(genes[i]), .size = *type},
                                  canvas.get_side_label_length()));
            }
            canvas.bars = {{get_measure_name(view, "r"), scale}};
            canvas.notes = notes;
        });
}

Figure plot_module_correlations(const ModuleView& view, const ModuleFigureOptions& options) {
    const std::string title = "Modules against each other";
    std::vector<Index> modules = get_ordered_modules(view, options);
    const std::size_t all = modules.size();
    modules = select_largest_modules(view, modules, max_averaged_modules);
    std::vector<Index> genes, block;
    for (Index i = 0; i < modules.size(); ++i) {
        std::ranges::copy(view.get_heatmap_rows(modules[i]), std::back_inserter(genes));
        block.resize(genes.size(), i);
    }
    if (genes.empty()) return compose_notice(options.style, title, "There are no modules to compare.");
    const Matrix means = compute_block_means(view.source, genes, block, false);
    const ColourScale scale = make_sequential_scale(0, get_scale_maximum(means));
    const std::vector<Colour> entry_colours = map_to_colours(means, scale);
    const auto count = static_cast<double>(means.get_row_count());
    const double side = std::min(preferred_side, 45 * count);
    return compose_figure(options.style, title, {side, side, Proportions::fixed}, [&](Canvas& canvas) {
        const double entry_size = canvas.area.width / count;
        canvas.figure.add_shape(Raster{canvas.area, means.get_row_count(), entry_colours});
        canvas.figure.add_shape(make_outline(canvas.area));
        add_means(canvas.figure, means, entry_size, scale);
        std::vector<Band> bands;
        bands.reserve(means.get_row_count());
        for (Index i = 0; i < means.get_row_count(); ++i) bands.push_back({modules[i], i * entry_size, entry_size});
        add_bands(canvas, bands, view);
        canvas.bars = {{get_measure_name(view, "Mean |r|"), scale}};
        if (std::ranges::count(entry_colours, colours::absent) > 0) canvas.legend = {{"no pair", colours::absent}};
        canvas.notes = {"The mean over all pairs of genes, within and between modules."};
        if (modules.size() < all)
            canvas.notes.push_back(fmt::format("The {} largest of {} modules.", modules.size(), all));
    });
}

}  // namespace gclust

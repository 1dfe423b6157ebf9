#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "gclust/annotate/module_tree.hpp"
#include "gclust/core/error.hpp"
#include "plot/canvas.hpp"
#include "plot/lay_out.hpp"
#include "plot/module_links.hpp"
#include "plot/ring.hpp"
#include "plot/shown_modules.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_links = 500000;
constexpr std::size_t listed_genes = 3;

// Scales are in points between neighbouring genes.
constexpr double max_scale = 22;
constexpr double min_scale_for_genes = 1.6;
/// A disc this large has its genes named where they lie, one for each so many square points.
constexpr double min_radius_for_names = 38;
constexpr double area_per_hub_name = 1800;
/// What a module takes of the ring: with a label along the radius, and with a level block of lines.
constexpr double spoke_pitch = 7.4;
constexpr double double_spoke_pitch = 14;
constexpr double block_width = 56;
constexpr double block_pitch = 64;

constexpr Colour positive_colour = 0x8b949e;

/// What does not depend on the size of the page.
struct Network {
    const ModuleView& view;
    bool is_signed;
    std::optional<double> threshold;
    std::size_t chosen;          // how many modules were asked for
    std::vector<Index> modules;  // those that could have room, in the order of the tree
    Matrix r;                    // between those
    std::vector<NetworkEdge> edges;
    NetworkLayout layout;  // with a disc for each of `modules`
};

/// How modules are labelled: along the radius on one line or two, or in a level block.
enum class LabelStyle { spoke, double_spoke, block };

/// The modules that are drawn, as positions in the network's list.
struct RingPlacement {
    std::vector<Index> shown;
    std::vector<double> radii;
    Ring ring;
    double radius;
    LabelStyle label_style;
};

double get_line_width(double r, std::size_t modules) {
    constexpr double few_modules = 30;
    const double heaviest = std::clamp(3 * few_modules / static_cast<double>(modules), 1.5, 3.0);
    return std::lerp(0.4, heaviest, std::pow((std::abs(r) - min_module_r) / (1 - min_module_r), 1.5));
}

/// Bends towards the middle of the ring, the more the farther apart its ends are.
std::vector<Point> make_chord(Point from, Point to, double radius) {
    constexpr int steps = 24;
    const double reach = std::hypot(to.x - from.x, to.y - from.y) / radius;
    const Point pull = std::clamp(0.85 - 0.75 * reach, 0.0, 1.0) / 2 * (from + to);
    std::vector<Point> points;
    for (int step = 0; step <= steps; ++step) {
        const double t = 1.0 * step / steps;
        points.push_back((1 - t) * (1 - t) * from + 2 * t * (1 - t) * pull + t * t * to);
    }
    return points;
}

/// Gives whether there were any.
bool add_module_links(Figure& figure, const Network& network, const RingPlacement& placement) {
    const std::vector<NetworkEdge> links = find_module_links(network.r, placement.shown, network.is_signed);
    const auto get_endpoint = [&](Index i) {
        return placement.ring.centres[i] -
               0.9 * placement.ring.scale * placement.radii[i] * make_unit_vector(placement.ring.angles[i]);
    };
    for (const auto& [a, b, r] : links) {
        const bool is_opposed = r < 0;
        figure.add_shape(Line{make_chord(get_endpoint(a), get_endpoint(b), placement.radius),
                              is_opposed ? colours::contrast : positive_colour,
                              get_line_width(r, placement.shown.size()), is_opposed});
    }
    return !links.empty();
}

/// Each drawn gene's place on the page; NaN for the others.
std::vector<Point> compute_gene_positions(const Network& network, const RingPlacement& placement) {
    std::vector<Point> points(network.layout.genes.size(), {missing, missing});
    for (std::size_t i = 0; i < placement.shown.size(); ++i) {
        const Point centre = network.layout.discs[placement.shown[i]].centre;
        for (Index gene : network.view.members[network.modules[placement.shown[i]]])
            points[gene] = placement.ring.centres[i] + placement.ring.scale * (network.layout.genes[gene] - centre);
    }
    return points;
}

void add_gene_links(Figure& figure, const Network& network, const std::vector<Point>& points, double scale) {
    // Links fade as they grow many, and negative ones lie on top.
    const double weight = std::clamp(0.1 * scale, 0.12, 0.5), fade = std::clamp(0.7 - 0.1 * scale, 0.2, 0.6);
    for (bool opposed : {false, true}) {
        for (const NetworkEdge& edge : network.edges) {
            if ((edge.r < 0) != opposed || std::isnan(points[edge.source].x + points[edge.target].x)) continue;
            figure.add_shape(
                Line{{points[edge.source], points[edge.target]},
                     mix_colours(opposed ? colours::contrast : positive_colour, colours::page_background, fade),
                     weight,
                     opposed});
        }
    }
}

double get_gene_radius(double scale) { return std::min(0.36 * scale, 2.6); }

void label_genes_in_disc(Figure& figure, const ModuleView& view, Index module, const Dot& disc,
                         const std::vector<Point>& points, double scale) {
    const std::vector<Index> genes = get_top_genes(
        view, module, static_cast<std::size_t>(std::numbers::pi * disc.radius * disc.radius / area_per_hub_name));
    std::vector<NamedPoint> named;
    named.reserve(genes.size());
    for (Index gene : genes) named.push_back({points[gene], view.modules.get_label(gene)});
    // Within the disc's own square, so that names of neighbouring discs do not meet.
    Figure names;
    const double radius = get_gene_radius(scale) + 0.6;
    for (Index i : label_points(names, Box{disc.at.x, disc.at.y}.with_margin(disc.radius), named,
                                gather_elements(points, view.members[module]), radius)) {
        figure.add_shape(Dot{named[i].at, radius, colours::foreground});
        figure.add_shape(Dot{named[i].at, radius - 0.5, get_module_colour(view, module)});
    }
    std::ranges::move(names.shapes, std::back_inserter(figure.shapes));
}

/// The module's name and top genes along the radius, never upside down.
void add_spoke(Canvas& canvas, const ModuleView& view, Index module, double angle, const RingPlacement& placement) {
    const bool is_left = make_unit_vector(angle).x < 0, is_double = placement.label_style == LabelStyle::double_spoke;
    const double length = 0.85 * std::min(canvas.get_side_label_length(), canvas.get_end_label_length());
    const Text blank{(placement.radius + 3) * make_unit_vector(angle), "", is_left ? Align::end : Align::start,
                     is_left ? angle + 180 : angle, min_font_size};
    const Text name = truncate_text(
        {blank.at, view.names[module], blank.align, blank.angle, small_font_size, colours::foreground, true}, length);
    const double taken = measure_text_length(name) + 3;
    std::vector<std::string> genes = get_top_gene_labels(view, module, listed_genes);
    std::vector<Text> texts{name, append_names(blank, genes, length - taken)};
    texts.back().at = blank.at + taken * make_unit_vector(angle);
    const bool has_none = texts.back().content.empty() && !genes.empty();
    if (is_double && !genes.empty()) {
        const Point down = line_pitch / 2 * make_unit_vector(blank.angle - upwards);
        for (Text& text : texts) text.at = text.at - down;
        texts.push_back(append_names(blank, genes, length));
        texts.back().at = blank.at + down;
    }
    const double room = is_double ? length : length - taken;
    if (has_none && texts.back().content.empty() && room > length / 2) {
        texts.back().content = genes.front();
        texts.back() = truncate_text(texts.back(), room);
    }
    std::erase_if(texts, [](const Text& text) { return text.content.empty(); });
    add_texts(canvas.figure, texts);
}

/// The same as level lines outside the disc, which ends at `edge`.
void add_block(Figure& figure, const ModuleView& view, Index module, Point edge, double angle, std::size_t genes) {
    const std::string name = (genes == 0 ? "Module " : "") + view.names[module];
    std::vector<Text> lines{truncate_text({{}, name, Align::middle, horizontal, 7, colours::foreground, true},
                                          genes == 0 ? 2 * min_radius_for_names : block_width)};
    for (const std::string& gene : get_top_gene_labels(view, module, genes))
        lines.push_back(truncate_text({{0, 0.5 + line_pitch * static_cast<double>(lines.size())},
                                       gene,
                                       Align::middle,
                                       horizontal,
                                       small_font_size},
                                      block_width));
    Figure block;
    add_texts(block, lines);
    const Box box = block.get_bounds();
    const Point way = make_unit_vector(angle);
    const Point centre = edge + (3 + std::abs(way.x) * box.width / 2 + std::abs(way.y) * box.height / 2) * way;
    for (Text& line : lines) line.at = line.at + centre - box.get_centre();
    add_texts(figure, lines);
}

RingPlacement arrange_modules(const Network& network, double radius) {
    const double circle = 2 * std::numbers::pi * radius;
    const std::vector<Index> kept =
        select_largest_modules(network.view, network.modules, static_cast<std::size_t>(circle / spoke_pitch));
    const double each = circle / static_cast<double>(kept.size());
    const LabelStyle label_style = kept.size() == 1 || each >= block_pitch ? LabelStyle::block
                                   : each >= double_spoke_pitch            ? LabelStyle::double_spoke
                                                                           : LabelStyle::spoke;
    RingPlacement placement{{}, {}, {}, radius, label_style};
    for (Index i = 0; i < network.modules.size(); ++i) {
        if (placement.shown.size() == kept.size() || network.modules[i] != kept[placement.shown.size()]) continue;
        placement.shown.push_back(i);
        placement.radii.push_back(network.layout.discs[i].radius);
    }
    const double pitch = label_style == LabelStyle::block          ? block_pitch
                         : label_style == LabelStyle::double_spoke ? 2 * line_pitch
                                                                   : line_pitch;
    placement.ring = arrange_in_ring(placement.radii, radius, pitch, max_scale);
    return placement;
}

void add_network_legend(Canvas& canvas, const Network& network, std::size_t shown, bool has_genes, bool has_links) {
    canvas.notes = {shown < network.chosen
                        ? fmt::format("The {} largest of {} modules, with their top genes.", shown, network.chosen)
                        : fmt::format("{}, with the top genes named.", format_count(shown, "module"))};
    const char* const measure = network.is_signed ? "r" : "|r|";
    const std::string linked = network.threshold
                                   ? fmt::format("linked where {} reaches {}", measure, *network.threshold)
                                   : "with their strongest links";
    canvas.notes.push_back(has_genes ? fmt::format("Dots are genes, {}.", linked)
                           : network.threshold
                               ? "There is no room for the links between genes; choose fewer modules to see them."
                               : "A disc's area goes by its genes.");
    if (has_links) {
        canvas.notes.push_back(fmt::format("Curves join each module to its {} closest, where their {} reaches {}.",
                                           links_per_module, measure, min_module_r));
        for (double r : {0.5, 0.7, 0.9})
            canvas.legend.push_back({fmt::format("{} = {}", measure, r), positive_colour, LegendEntry::Mark::line,
                                     get_line_width(r, shown)});
    } else {
        if (shown > 1) canvas.notes.push_back(fmt::format("No two modules reach {} = {}.", measure, min_module_r));
        if (has_genes) canvas.legend.push_back({"positive r", positive_colour, LegendEntry::Mark::line});
    }
    if (!network.is_signed && !canvas.legend.empty())
        canvas.legend.push_back({"negative r", colours::contrast, LegendEntry::Mark::dashes});
}

void draw_network(Canvas& canvas, const Network& network) {
    const ModuleView& view = network.view;
    Figure& figure = canvas.figure;
    const RingPlacement placement = arrange_modules(network, canvas.area.width / 2);
    canvas.area.left = -placement.radius;
    const double scale = placement.ring.scale;
    const bool has_genes = scale >= min_scale_for_genes, has_links = add_module_links(figure, network, placement);
    const std::vector<Index> modules = gather_elements(network.modules, placement.shown);
    std::vector<Dot> discs;
    for (std::size_t i = 0; i < modules.size(); ++i) {
        const Colour colour = get_module_colour(view, modules[i]);
        const Dot& disc =
            discs.emplace_back(Dot{placement.ring.centres[i], scale * placement.radii[i], get_outline_colour(colour)});
        figure.add_shape(disc);
        figure.add_shape(Dot{disc.at, std::max(disc.radius - 0.5, disc.radius / 2),
                             has_genes ? mix_colours(colour, colours::page_background, 0.92) : colour});
    }
    const std::vector<Point> points = compute_gene_positions(network, placement);
    if (has_genes) {
        add_gene_links(figure, network, points, scale);
        for (std::size_t i = 0; i < modules.size(); ++i) {
            // Genes are pale where names lie over them.
            const Colour colour = mix_colours(get_module_colour(view, modules[i]), colours::page_background,
                                              discs[i].radius >= min_radius_for_names ? 0.5 : 0);
            for (Index gene : view.members[modules[i]])
                add_marker(figure, points[gene], get_gene_radius(scale), colour);
        }
    }
    for (std::size_t i = 0; i < modules.size(); ++i) {
        const double angle = placement.ring.angles[i];
        const bool names_in_place = has_genes && discs[i].radius >= min_radius_for_names;
        if (names_in_place) label_genes_in_disc(figure, view, modules[i], discs[i], points, scale);
        if (placement.label_style != LabelStyle::block) {
            add_spoke(canvas, view, modules[i], angle, placement);
        } else {
            // Two discs have more room under them than beside them.
            const double side = modules.size() == 2 ? -upwards : angle;
            add_block(figure, view, modules[i], discs[i].at + discs[i].radius * make_unit_vector(side), side,
                      names_in_place ? 0 : listed_genes);
        }
    }
    add_network_legend(canvas, network, modules.size(), has_genes, has_links);
}

}  // namespace

Figure plot_network(const ModuleView& view, const ModuleFigureOptions& options) {
    const std::string title = "The network of modules";
    const std::vector<Index> all = get_ordered_modules(view, options);
    const auto most = static_cast<std::size_t>(std::numbers::pi * get_page_bounds(options.style).width / spoke_pitch);
    const std::vector<Index> modules = select_largest_modules(view, all, most);
    if (modules.empty())
        return compose_notice(options.style, title, "There are no modules, so there is no network to draw.");
    const std::vector<std::vector<Index>> groups = gather_elements(view.members, modules);
    Network network{
        view,
        options.is_signed,
        options.threshold,
        all.size(),
        modules,
        correlate_modules(view, modules),
        build_network(view.source, groups, {.threshold = options.threshold, .is_signed = options.is_signed}),
        {}};
    if (network.edges.size() > max_links) {
        throw DataError(fmt::format(
            "{} links are too many to see, and at most {} are drawn; raise ‹threshold› or choose fewer modules",
            network.edges.size(), max_links));
    }
    network.layout = lay_out_network(view.modules.genes.size(), groups, network.edges);
    constexpr double natural_scale = 14;
    double side = 0;
    for (const Disc& disc : network.layout.discs) side += 2 * natural_scale * disc.radius;
    side = std::clamp(side, 150.0, 420.0);
    return compose_figure(options.style, title, {side, side, Proportions::fixed},
                          [&](Canvas& canvas) { draw_network(canvas, network); });
}

}  // namespace gclust

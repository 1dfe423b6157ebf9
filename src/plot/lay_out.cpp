#include "plot/lay_out.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "plot/fill_disc.hpp"
#include "plot/relax_discs.hpp"

namespace gclust {
namespace {

constexpr double aspect = 1.6;
/// Only this many of the largest discs get room for a label.
constexpr std::size_t max_labelled_discs = 60;
constexpr double min_disc_gap = 1.2;
/// More discs stay in rows, as `relax_discs` would take over a second.
constexpr std::size_t max_relaxed_discs = 1000;

double get_disc_side(const Disc& disc) { return 2 * disc.radius + disc.gap; }

double sum_disc_areas(const std::vector<Disc*>& discs) {
    double area = 0;
    for (const Disc* disc : discs) area += get_disc_side(*disc) * get_disc_side(*disc);
    return area;
}

/// Takes discs from the front of `pending` for one row, and gives its height, which is that of its largest disc. Small
/// discs stand in columns, which run down and up in turn.
double fill_row(double top, double width, std::span<Disc*>& pending) {
    double height = get_disc_side(*pending.front()), left = 0;
    std::size_t placed = 0;
    for (bool downwards = true; placed < pending.size(); downwards = !downwards) {
        std::size_t end = placed;
        double column_width = 0, column_height = 0;
        while (end < pending.size() && (end == placed || column_height + get_disc_side(*pending[end]) <= height)) {
            column_width = std::max(column_width, get_disc_side(*pending[end]));
            column_height += get_disc_side(*pending[end++]);
        }
        if (left > 0 && left + column_width > width) break;
        if (column_height > height) {  // a taller row holds more, so it starts again
            height = column_height;
            left = 0;
            placed = 0;
            continue;
        }
        double y = (height - column_height) / 2;
        for (; placed < end; ++placed) {
            Disc& disc = *pending[placed];
            disc.centre = {left + column_width / 2,
                           top + (downwards ? y : height - y - get_disc_side(disc)) + disc.radius};
            y += get_disc_side(disc);
        }
        left += column_width;
    }
    pending = pending.subspan(placed);
    return height;
}

/// Rows run right and left in turn, so that neighbours in the order stay neighbours at the end of a row.
void fill_rows(double width, std::span<Disc*> pending) {
    double top = 0;
    for (bool rightwards = true; !pending.empty(); rightwards = !rightwards) {
        const std::span<Disc*> before = pending;
        top += fill_row(top, width, pending);
        if (rightwards) continue;
        for (Disc* disc : before.first(before.size() - pending.size())) disc->centre.x = width - disc->centre.x;
    }
}

/// Translates the discs to nonnegative coordinates, and sets the layout's size.
void fit_bounds(NetworkLayout& layout) {
    Point corner{missing, missing};
    for (const Disc& disc : layout.discs) {
        corner = {std::fmin(corner.x, disc.centre.x - get_disc_side(disc) / 2),
                  std::fmin(corner.y, disc.centre.y - disc.radius)};
    }
    layout.width = layout.height = 0;
    for (Disc& disc : layout.discs) {
        disc.centre = disc.centre - corner;
        layout.width = std::max(layout.width, disc.centre.x + get_disc_side(disc) / 2);
        layout.height = std::max(layout.height, disc.centre.y + disc.radius + disc.gap);
    }
}

void pack_discs(NetworkLayout& layout, std::span<const Index> order) {
    std::vector<Disc*> discs;
    discs.reserve(layout.discs.size());
    for (Disc& disc : layout.discs) discs.push_back(&disc);
    std::ranges::stable_sort(discs, std::greater(), &Disc::radius);
    const double label_gap = std::max(min_disc_gap, std::sqrt(sum_disc_areas(discs)) / 22);
    for (std::size_t i = 0; i < discs.size(); ++i) {
        discs[i]->gap = i < max_labelled_discs ? label_gap : std::max(min_disc_gap, label_gap / 4);
    }
    const double min_width = std::max(std::sqrt(sum_disc_areas(discs)), get_disc_side(*discs.front()));
    for (std::size_t i = 0; i < order.size(); ++i) discs[i] = &layout.discs[order[i]];
    // Rows leave holes, so several widths are tried for the one that shows the genes largest.
    const auto arrange_discs = [&](double width) {
        fill_rows(width, discs);
        fit_bounds(layout);
        return std::max(layout.width, aspect * layout.height);
    };
    std::vector<double> widths{min_width};
    while (widths.back() < 2 * widths.front()) widths.push_back(1.03 * widths.back());
    arrange_discs(std::ranges::min(widths, {}, arrange_discs));
}

}  // namespace

NetworkLayout lay_out_network(std::size_t genes, const std::vector<std::vector<Index>>& groups,
                              std::span<const NetworkEdge> edges, std::span<const Index> order,
                              std::span<const NetworkEdge> group_links) {
    NetworkLayout layout{std::vector<Point>(genes, {missing, missing}), std::vector<Disc>(groups.size())};
    if (groups.empty()) return layout;
    std::vector<std::size_t> group_of(genes, groups.size());
    std::vector<Index> position(genes);
    for (std::size_t group = 0; group < groups.size(); ++group) {
        for (Index i = 0; i < groups[group].size(); ++i) {
            group_of[groups[group][i]] = group;
            position[groups[group][i]] = i;
        }
    }
    std::vector<std::vector<NetworkEdge>> inner(groups.size() + 1);
    for (const NetworkEdge& edge : edges) {
        const std::size_t group = group_of[edge.source];
        if (group == group_of[edge.target])
            inner[group].push_back({position[edge.source], position[edge.target], edge.r});
    }
    parallel_for(groups.size(), [&](std::size_t group) {
        const std::vector<Point> points = fill_disc(groups[group].size(), inner[group]);
        for (std::size_t i = 0; i < points.size(); ++i) layout.genes[groups[group][i]] = points[i];
        layout.discs[group].radius = get_disc_radius(points.size());
    });
    pack_discs(layout, order);
    if (!group_links.empty() && groups.size() <= max_relaxed_discs) {
        // Links are drawn in the gaps.
        const double min_gap = std::ranges::max(layout.discs, {}, &Disc::gap).gap * 2 / 3;
        for (Disc& disc : layout.discs) disc.gap = std::max(disc.gap, min_gap);
        relax_discs(layout.discs, group_links, aspect);
        fit_bounds(layout);
    }
    for (std::size_t group = 0; group < groups.size(); ++group) {
        const Point centre = layout.discs[group].centre;
        for (Index gene : groups[group])
            layout.genes[gene] = {layout.genes[gene].x + centre.x, layout.genes[gene].y + centre.y};
    }
    return layout;
}

}  // namespace gclust

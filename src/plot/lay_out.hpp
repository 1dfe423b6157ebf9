#pragma once

#include <span>
#include <vector>

#include "gclust/annotate/network.hpp"
#include "gclust/plot/figure.hpp"

namespace gclust {

struct Disc {
    Point centre;
    double radius = 0;
    double gap = 0;  // the margin below the disc; half of it on each side
};

/// Coordinates in [0, width] and [0, height]. The unit is about the distance between neighbouring genes.
struct NetworkLayout {
    std::vector<Point> genes;  // NaN for a gene in no group
    std::vector<Disc> discs;   // one for each group
    double width = 0;
    double height = 0;
};

/// Assigns each group a disc, and positions its genes in it with linked genes close together. The discs fill rows of
/// alternating direction in `order`, which lists all groups, or else by decreasing size. Edges between groups are
/// ignored.
/// With `group_links`, whose ends index `groups`, the discs then move so that linked ones are close.
NetworkLayout lay_out_network(std::size_t genes, const std::vector<std::vector<Index>>& groups,
                              std::span<const NetworkEdge> edges, std::span<const Index> order = {},
                              std::span<const NetworkEdge> group_links = {});

}  // namespace gclust

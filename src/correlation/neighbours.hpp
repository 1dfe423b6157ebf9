#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/links.hpp"

namespace gclust {

struct Neighbour {
    Index gene;  // a position in the list that was searched
    float r;
};

struct NeighbourOptions {
    std::size_t count = 15;
    bool is_signed = false;
};

using Neighbours = std::vector<std::vector<Neighbour>>;

/// For each of `genes`, its nearest neighbours by descending strength. Pairs with an undefined r are skipped.
/// `extra_consumer` receives each tile of the same pass.
Neighbours find_neighbours(const TileSource& source, std::span<const Index> genes, const NeighbourOptions& options,
                           const TileConsumer& extra_consumer = {});

/// Each pair of which at least one gene is the other's neighbour, once, ordered by a and then b.
std::vector<Link> collect_neighbour_links(const Neighbours& neighbours);

}  // namespace gclust

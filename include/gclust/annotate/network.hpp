#pragma once

#include <optional>
#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/correlation/tile_source.hpp"

namespace gclust {

struct NetworkOptions {
    std::size_t links_per_gene = 3;
    std::optional<double> threshold = {};  // instead, every pair at least this strong, also between modules
    bool is_signed = false;                // only positive correlations are strong
};

struct NetworkEdge {
    Index source;
    Index target;
    float r;
};

/// Links each gene to its most correlated genes in the same group, or to any other gene of `groups` if it is a
/// singleton.
/// Each edge comes once, from the gene that `groups` lists first, and in that order.
std::vector<NetworkEdge> build_network(const TileSource& source, const std::vector<std::vector<Index>>& groups,
                                       const NetworkOptions& options = {});

}  // namespace gclust

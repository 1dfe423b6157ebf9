#pragma once

#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// Within-module correlation statistics. Values are NaN for genes that are alone in their module.
struct Coherence {
    std::vector<double> gene_mean;    // each gene's mean |r| to the other members of its module
    std::vector<double> module_mean;  // the mean |r| over each module's pairs, by module number
    std::vector<double> sign;  // 1 if positively correlated with most members, -1 if negatively; NaN if unassigned
};

Coherence measure_coherence(const TileSource& source, const Partition& partition);

/// Like `partition.get_members()`, restricted to `usable` and sorted by name.
std::vector<std::vector<Index>> sort_members_by_name(const Partition& partition, std::span<const Index> usable);

}  // namespace gclust

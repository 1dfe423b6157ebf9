#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "gclust/clustering/curvature/components.hpp"
#include "gclust/core/partition.hpp"

namespace gclust {

struct SweepPoint {
    double tcor = 0;
    double tcurv = 0;
    std::size_t links = 0;
    std::optional<std::size_t> null_links;  // in the table with each gene shuffled; estimated in a large one
    std::size_t clusters = 0;
    std::size_t genes = 0;
    std::size_t largest = 0;
    double score = 0;  // what the automatic choice maximises
};

struct SweepOptions {
    bool is_signed = false;
    /// Either threshold may be held.
    std::optional<double> tcor = {};
    std::optional<double> tcurv = {};
    /// Groups of genes that are known to follow one factor, and gain nothing by being split. It may be empty.
    Partition one_factor_groups = {};
    /// If false, a large table may get only the grid points of the chosen Tcor.
    bool whole_grid = false;
};

struct Sweep {
    std::vector<SweepPoint> points = {};    // by rising Tcor, and then rising Tcurv
    std::optional<SweepPoint> choice = {};  // empty if no Tcor stands out from the null
    std::vector<Link> links = {};           // at the chosen Tcor, between positions in `source.usable()`
    Curvature curvature = {};               // of those links
    std::vector<MergeEdge> bridges = {};
    /// The clusters of `points[index]`, over the genes of the table.
    std::function<Partition(std::size_t index)> get_clusters = {};
};

/// Clusters at Tcor in steps of 0.02 and Tcurv in steps of 0.1, from one pass over the correlations, and chooses a
/// pair. It goes down to where the graph grows too dense to hold clusters. `null` may be absent, and then nothing is
/// chosen.
Sweep sweep_thresholds(const TileSource& source, const TileSource* null, const SweepOptions& options = {});

}  // namespace gclust

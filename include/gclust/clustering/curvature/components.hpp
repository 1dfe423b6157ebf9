#pragma once

#include <span>
#include <vector>

#include "gclust/clustering/curvature/measure_curvature.hpp"

namespace gclust {

/// An edge that joins two components when Tcurv decreases to `level`, the lower curvature of its two genes.
struct MergeEdge {
    Index a;
    Index b;
    double level;
};

/// Sorted by descending level. The clusters at a Tcurv are the components of the edges with level >= Tcurv.
std::vector<MergeEdge> find_merge_edges(std::span<const Link> links, const std::vector<double>& curvature);

struct CurvatureComponent {
    std::vector<Index> genes;
    /// The Tcurv at which it merges with another component; 0 if it never does.
    double merge_threshold = 0;
    /// Above this Tcurv it splits or vanishes. Between the two thresholds it only gains or loses single genes.
    double split_threshold = 0;
};

/// The connected components of two or more genes that are left after deleting those under `tcurv`, largest first.
/// Curvature is that of the whole graph: deleting a gene does not change its neighbours'.
std::vector<CurvatureComponent> find_curvature_components(std::size_t genes, std::span<const MergeEdge> bridges,
                                                          double tcurv);

}  // namespace gclust

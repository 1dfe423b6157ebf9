#pragma once

#include "gclust/analysis/clustering.hpp"
#include "gclust/clustering/curvature/cluster_by_curvature.hpp"
#include "gclust/correlation/coherence.hpp"

namespace gclust::analysis {

struct CurvatureRequest {
    ClusteringRequest clustering = {};
    // Each is chosen if empty.
    std::optional<double> tcor = {};
    std::optional<double> tcurv = {};
    // These cost time, and are only there to be shown.
    bool with_sweep = false;
    bool with_null = false;  // and the verdicts, even where no threshold is chosen by them
};

struct GraphSummary {
    std::size_t links = 0;
    std::size_t positive_curvature = 0;  // genes
    double mean_curvature = missing;     // over all usable genes, with 0 where it is undefined
};

struct CurvatureResult : Clustering {
    CurvatureClusters found = {};
    Coherence coherence = {};
    GraphSummary graph = {};
    std::optional<GraphSummary> null_graph = {};
    CurvatureRequest options = {};  // a threshold is empty if it was chosen
};

/// Throws the UsageError that `curvature` would, for a caller that has yet to read its table.
void check(const CurvatureRequest& request);

/// `gclust curvature`: the dense clusters of the correlation graph.
CurvatureResult curvature(TableView table, const CurvatureRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis

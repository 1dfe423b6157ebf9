#pragma once

#include <optional>
#include <vector>

#include "gclust/clustering/curvature/sweep.hpp"
#include "gclust/models/covariance/significance_test.hpp"

namespace gclust {

struct CurvatureOptions {
    /// Thresholds that are not given are chosen. Choosing Tcor needs a null.
    SweepOptions thresholds = {};
    bool always_sweep = false;
    bool with_null = false;  // the null's graph, to show beside the data's
};

/// Genes are numbered as in the table, in the links and bridges too.
struct CurvatureClusters {
    double tcor = missing;  // both NaN if nothing stands out from the null
    double tcurv = missing;
    Partition partition;                      // numbered by falling size
    std::vector<CurvatureComponent> islands;  // cluster m is entry m - 1
    Curvature genes;
    std::vector<Link> links;
    std::vector<MergeEdge> bridges;
    std::optional<Curvature> null;  // at the same Tcor, with `with_null`
    Sweep sweep;                    // over both thresholds, with `always_sweep`
};

/// Trixy's clusters. `null` is the source of the same table with each gene shuffled, and `test` is fitted to the
/// table. Either may be absent unless Tcor is to be chosen: the null then marks the thresholds that chance crowds with
/// links, and the test has the last word.
CurvatureClusters cluster_by_curvature(const TileSource& source, const TileSource* null, const SignificanceTest* test,
                                       const CurvatureOptions& options = {});

}  // namespace gclust

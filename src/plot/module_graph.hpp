#pragma once

#include <vector>

#include "gclust/annotate/module_view.hpp"
#include "gclust/clustering/curvature/cluster_by_curvature.hpp"
#include "plot/lay_out.hpp"

namespace gclust {

/// The number of modules, from 1, that the report compares with each other. Their correlations are held in memory.
inline constexpr std::size_t max_compared_modules = 2000;

/// Returns the correlations among the first `max_compared_modules` modules.
Matrix correlate_first_modules(const ModuleView& view);

/// A network ready to draw on the report's page.
struct Graph {
    std::vector<NetworkEdge> edges;
    NetworkLayout layout;
    std::vector<NetworkEdge> module_links = {};  // between discs
};

/// The links of `build_network`. Module m has disc m - 1, and related modules lie together.
Graph make_module_graph(const ModuleView& view, const NetworkOptions& options = {});

/// Every gene that is in a cluster at some Tcurv, with its bridges and its strongest links. Genes that are ever in one
/// cluster share a disc.
Graph make_curvature_graph(const CurvatureClusters& found);

}  // namespace gclust

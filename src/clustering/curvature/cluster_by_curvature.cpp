#include "gclust/clustering/curvature/cluster_by_curvature.hpp"

#include <algorithm>

#include "gclust/core/error.hpp"

namespace gclust {
namespace {

void find_clusters(const TileSource& source, Sweep& graph, CurvatureClusters& result) {
    // Ties among clusters are settled in the order of the names, so this works on positions in the usable genes.
    const std::vector<Index>& usable = source.get_usable_genes();
    const std::size_t genes = source.get_exclusions().size();
    result.links = std::move(graph.links);
    const Curvature own = graph.choice ? std::move(graph.curvature) : measure_curvature(usable.size(), result.links);
    result.bridges = graph.choice ? std::move(graph.bridges) : find_merge_edges(result.links, own.curvature);
    result.islands = find_curvature_components(usable.size(), result.bridges, result.tcurv);

    result.genes = {scatter_elements<Index>(own.degree, usable, genes, 0),
                    scatter_elements(own.triangles, usable, genes, 0.0),
                    scatter_elements(own.curvature, usable, genes, missing)};
    for (Link& link : result.links) link = {usable[link.a], usable[link.b], link.r};
    for (MergeEdge& bridge : result.bridges) bridge = {usable[bridge.a], usable[bridge.b], bridge.level};
    std::vector<std::vector<Index>> groups;
    groups.reserve(result.islands.size());
    for (CurvatureComponent& island : result.islands)
        groups.push_back(island.genes = gather_elements(usable, island.genes));
    result.partition = make_partition_from_groups(groups, genes);
}

}  // namespace

CurvatureClusters cluster_by_curvature(const TileSource& source, const TileSource* null, const SignificanceTest* test,
                                       const CurvatureOptions& options) {
    SweepOptions given = options.thresholds;
    if (!given.tcor && (null == nullptr || test == nullptr))
        throw UsageError("choosing Tcor needs samples to shuffle, and a similarity matrix has none; give ‹tcor›");
    if (test != nullptr && (!given.tcor || options.always_sweep))
        given.one_factor_groups = test->find_one_factor_groups();
    CurvatureClusters result;
    Sweep sweep;
    if (!given.tcor || !given.tcurv) sweep = sweep_thresholds(source, given.tcor ? nullptr : null, given);
    if (sweep.choice) {
        result.tcor = sweep.choice->tcor;
        result.tcurv = sweep.choice->tcurv;
    } else if (given.tcor) {
        result.tcor = *given.tcor;
        // Without a cluster of three genes there is nothing to choose by.
        result.tcurv = given.tcurv.value_or(0.5);
        sweep.links = find_links(source, source.get_usable_genes(), {result.tcor, given.is_signed});
    }
    find_clusters(source, sweep, result);

    // Related samples link genes that a shuffle does not.
    if (!given.tcor &&
        std::ranges::none_of(test->test_gene_set(result.partition), is_significant, &SignificanceResult::evidence)) {
        result = {};
        Sweep empty;
        find_clusters(source, empty, result);
    }
    if (options.with_null && null != nullptr && !std::isnan(result.tcor)) {
        std::vector<Link> links = find_links(*null, null->get_usable_genes(), {result.tcor, given.is_signed});
        for (Link& link : links) link = {null->get_usable_genes()[link.a], null->get_usable_genes()[link.b], link.r};
        result.null = measure_curvature(null->get_exclusions().size(), links);
    }
    if (options.always_sweep) {
        const SweepOptions free{
            .is_signed = given.is_signed, .one_factor_groups = given.one_factor_groups, .whole_grid = true};
        const bool has_grid = !given.tcor && !given.tcurv && !sweep.points.empty() &&
                              sweep.points.front().tcor < sweep.points.back().tcor;
        result.sweep = has_grid ? std::move(sweep) : sweep_thresholds(source, null, free);
    }
    return result;
}

}  // namespace gclust

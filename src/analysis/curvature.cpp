#include "gclust/analysis/curvature.hpp"

#include <numeric>

#include "analysis/check_input.hpp"
#include "analysis/clustering_steps.hpp"
#include "analysis/expression_model.hpp"
#include "core/resample.hpp"
#include "gclust/analysis/ranges.hpp"
#include "stats/ranks.hpp"

namespace gclust::analysis {
namespace {

CurvatureClusters search_curvature_clusters(const Correlations& correlations,
                                            const std::optional<SignificanceTest>& test,
                                            const CurvatureRequest& request, bool is_signed) {
    const ClusteringRequest& clustering = request.clustering;
    std::unique_ptr<TileSource> null;
    if (correlations.expression && (!request.tcor || request.with_sweep || request.with_null)) {
        const TableView& values = correlations.model->get_profile_table(correlations);
        null = make_source(shuffle_each_gene(values, clustering.seed), clustering.input.method,
                           correlations.source->progress);
    }
    return cluster_by_curvature(
        *correlations.source, null.get(), test ? &*test : nullptr,
        {{is_signed, request.tcor, request.tcurv}, request.with_sweep, request.with_null || request.with_sweep});
}

GraphSummary summarise_graph(const Curvature& graph, std::size_t genes) {
    std::vector<double> positive = graph.curvature;
    std::erase_if(positive, [](double value) { return !(value > 0); });
    return {std::accumulate(graph.degree.begin(), graph.degree.end(), std::size_t{0}) / 2, positive.size(),
            compute_sorted_sum(positive) / static_cast<double>(genes)};
}

std::string get_curvature_exclusion_reason(const CurvatureClusters& found, Index gene) {
    if (std::isnan(found.tcor)) return "no thresholds beat chance";
    if (found.genes.degree[gene] < 2) return "fewer than two neighbours";
    return found.genes.curvature[gene] < found.tcurv ? "low curvature" : "no neighbour is left";
}

void report_curvature_result(Job& job, const CurvatureRequest& request, const CurvatureResult& result) {
    const CurvatureClusters& found = result.found;
    if (std::isnan(found.tcor)) {
        return job.add_note(
            Topic::result,
            "found no cluster: at no threshold does the graph hold one that beats chance; genes "
            "that are mostly zero link by chance, so drop any such with gclust prepare ‹min-expression›");
    }
    job.add_note(Topic::search,
                 fmt::format("Tcor {}{}, Tcurv {}{}: {}", found.tcor, request.tcor ? "" : " (chosen)", found.tcurv,
                             request.tcurv ? "" : " (chosen)", format_count(found.links.size(), "link")));
    const std::string verdicts = request.tcor ? "" : "; " + format_significant_count(result.weighing);
    job.add_note(Topic::result, "found " + format_module_count(found.partition, "cluster") + verdicts);
}

}  // namespace

void check(const CurvatureRequest& request) {
    check(request.clustering);
    ranges::tcor.check_value(request.tcor);
    ranges::tcurv.check_value(request.tcurv);
}

CurvatureResult curvature(TableView table, const CurvatureRequest& request, const Observer& observer) {
    check(request);
    Job job(observer);
    CurvatureResult result{begin_clustering(job, std::move(table), request.clustering, AutoTransformPolicy::counts)};
    result.options = request;
    const TileSource& source = *result.correlations.source;
    // An explicit Tcor selects the published method, which has no significance test. The test would double its run
    // time.
    const bool needs_test = !request.tcor || request.with_sweep || request.with_null;
    const std::optional<SignificanceTest> test = needs_test ? fit_significance_test(result.correlations) : std::nullopt;
    const CurvatureClusters& found = result.found =
        search_curvature_clusters(result.correlations, test, request, result.is_signed);
    result.graph = summarise_graph(found.genes, source.get_usable_genes().size());
    if (found.null) result.null_graph = summarise_graph(*found.null, source.get_usable_genes().size());
    const Coherence& coherence = result.coherence = measure_coherence(source, found.partition);

    store_modules(job, result, found.partition, coherence.gene_mean, coherence.sign,
                  test_partition(test, result.correlations, found.partition));
    result.modules.columns = {{"curvature", found.genes.curvature},
                              {"degree", found.genes.degree},
                              {"triangles", found.genes.triangles},
                              make_float_column("mean_abs_r", coherence.gene_mean),
                              {"sign", coherence.sign}};
    if (!request.tcor) std::ranges::move(make_significance_columns(result), std::back_inserter(result.modules.columns));
    const CurvatureRequest bare{request.clustering, request.tcor, request.tcurv};
    finish_clustering(job, result, request.clustering,
                      {.get_exclusion_reason = [&](Index gene) { return get_curvature_exclusion_reason(found, gene); },
                       .rerun_search =
                           [&](const Correlations& fewer) {
                               return search_curvature_clusters(
                                          fewer, request.tcor ? std::nullopt : fit_significance_test(fewer), bare,
                                          result.is_signed)
                                   .partition;
                           }});
    report_curvature_result(job, request, result);
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis

#include "gclust/analysis/mmc.hpp"

#include <algorithm>

#include "analysis/clustering_steps.hpp"
#include "gclust/analysis/ranges.hpp"

namespace gclust::analysis {
namespace {

MmcModules search_partitions(const Correlations& correlations, const MmcRequest& request, bool is_signed) {
    MmcOptions options{.search = request.search,
                       .sigma = request.sigma,
                       .affinity = {request.get_kernel(), is_signed},
                       .seed = request.clustering.seed};
    if (request.beta) options.sigma = 1 / std::sqrt(*request.beta);
    if (request.overlap) options.overlap_power = request.overlap_power;
    return cluster_by_mmc(*correlations.source, options);
}

void report_mmc_search(Job& job, const MmcRequest& request, const MmcResult& result) {
    const MmcModules& found = result.found;
    const std::string chosen =
        fmt::format("{} {:.4g}", request.get_parameter_name(), request.get_parameter(found.sigma));
    if (found.copies > 0)
        job.add_note(Topic::search, format_count(found.copies, "gene") + " took the module of an identical profile");
    if (found.sigma_at_limit)
        job.add_warning(Topic::search, fmt::format("Q is highest at {}, where the search stops", chosen));
    job.add_note(Topic::search, fmt::format("{}, Q {:.6f}, {}", chosen, found.modularity,
                                            result.is_signed ? "anticorrelated genes kept apart"
                                                             : "anticorrelated genes together (see the sign column)"));
}

std::vector<Column> make_mmc_columns(const MmcResult& result) {
    const Coherence& coherence = result.found.coherence;
    const std::vector<Index>& module_of = result.found.partition.module;
    std::vector<Column> columns{
        make_float_column("mean_abs_r", coherence.gene_mean),
        make_float_column("module_mean_abs_r", gather_elements(coherence.module_mean, module_of)),
        {"sign", coherence.sign}};
    std::ranges::move(make_significance_columns(result), std::back_inserter(columns));
    return columns;
}

}  // namespace

void check(const MmcRequest& request) {
    check(request.clustering);
    ranges::sigma.check_value(request.sigma);
    ranges::beta.check_value(request.beta);
    ranges::overlap_power.check_value(request.overlap_power);
    if (request.sigma && request.get_kernel() == Kernel::power) throw UsageError("‹sigma› excludes ‹power› and ‹beta›");
}

MmcResult mmc(TableView table, const MmcRequest& request, const Observer& observer) {
    check(request);
    Job job(observer);
    MmcResult result{begin_clustering(job, std::move(table), request.clustering, AutoTransformPolicy::counts)};
    result.options = request;
    const MmcModules& found = result.found = search_partitions(result.correlations, request, result.is_signed);
    report_mmc_search(job, request, result);
    store_modules(job, result, found.partition, found.coherence.gene_mean, found.coherence.sign,
                  test_partition(fit_significance_test(result.correlations), result.correlations, found.partition));
    result.modules.columns = make_mmc_columns(result);
    finish_clustering(
        job, result, request.clustering,
        {.get_exclusion_reason = [](Index) { return "no r with any gene"; },
         .rerun_search =
             [&](const Correlations& fewer) { return search_partitions(fewer, request, result.is_signed).partition; }});

    job.add_note(Topic::result, fmt::format("found {}; {}", format_module_count(found.partition, "module"),
                                            format_significant_count(result.weighing)));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis

#include "gclust/analysis/enrich.hpp"

#include <algorithm>

#include "analysis/job.hpp"
#include "gclust/analysis/ranges.hpp"

namespace gclust::analysis {

EnrichResult enrich(const ModuleTable& modules, const MatchedSets& sets, const EnrichRequest& request,
                    const Observer& observer) {
    ranges::top.check_value(request.top);
    ranges::fdr.check_value(request.fdr);
    if (sets.sets_of_gene.size() != modules.genes.size())
        throw UsageError("the gene sets are matched to other genes than those of the modules");
    Job job(observer);
    job.begin_stage("testing gene sets");
    EnrichResult result{request.core ? get_core_partition(modules) : modules.partition};
    result.found = gclust::enrich(sets, result.tested,
                                  {.min_overlap = request.min_overlap,
                                   .top = request.top.value_or(EnrichOptions().top),
                                   .max_q = request.fdr,
                                   .non_redundant = request.non_redundant});
    const std::vector<Enrichment>& rows = result.found.rows;
    result.significant = std::ranges::count_if(rows, is_significant_q, &Enrichment::log_q);
    job.add_note(Topic::result,
                 fmt::format("made {} against a background of {}; listed {}, of which {} with q <= {}",
                             format_count(result.found.tests, "test"), format_count(sets.background_size, "gene"),
                             rows.size(), result.significant, significant_q));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis

#include "gclust/analysis/compare.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "analysis/job.hpp"
#include "stats/stability.hpp"

namespace gclust::analysis {
namespace {

GeneJoin join_tables(Job& job, std::span<const ModuleTable> tables, const CompareRequest& request) {
    // The other tables' genes take the reference's spelling.
    std::vector<std::vector<std::string>> respelt;
    for (const ModuleTable& table : tables) {
        std::vector<std::string>& genes = respelt.emplace_back(table.genes);
        const std::vector<Index> found = find_genes(job, genes, tables[0].genes);
        for (std::size_t gene = 0; gene < genes.size(); ++gene) {
            if (found[gene] != unmatched) genes[gene] = tables[0].genes[found[gene]];
        }
    }
    const std::vector<std::span<const std::string>> lists(respelt.begin(), respelt.end());
    GeneJoin join(lists, request.absent);
    const std::size_t common = join.size() - (request.absent == AbsentGenePolicy::skip ? 0 : join.get_partial_count());
    if (common < 2) {
        std::string examples;
        for (std::size_t i = 0; i < tables.size(); ++i) {
            examples +=
                fmt::format("{} has {}; ", i < request.names.size() ? request.names[i] : fmt::format("table {}", i + 1),
                            fmt::join(lists[i].first(std::min<std::size_t>(3, lists[i].size())), ", "));
        }
        throw DataError(fmt::format("the tables have {} in common: {}give them the same kind of ids",
                                    format_count(common, "gene"), examples));
    }
    if (join.get_partial_count() > 0 && request.absent == AbsentGenePolicy::skip) {
        job.add_warning(
            Topic::genes_not_found,
            fmt::format("left out {} that some table lacks; ‹absent› unassigned counts them as in no module there",
                        format_count(join.get_partial_count(), "gene")));
    }
    return join;
}

double compute_mean_measure(const std::vector<Comparison>& comparisons, double Comparison::* measure) {
    double sum = 0;
    for (const Comparison& comparison : comparisons) sum += comparison.*measure;
    return sum / static_cast<double>(comparisons.size());
}

}  // namespace

CompareResult compare(std::span<const ModuleTable> tables, const CompareRequest& request, const Observer& observer) {
    if (tables.size() < 2) throw UsageError("a comparison needs at least two module tables");
    Job job(observer);
    const GeneJoin join = join_tables(job, tables, request);
    const Partition reference = join.map_partition(0, tables[0].partition);
    CompareResult result{join.size(), join.get_partial_count()};
    Stability stability(reference);
    for (std::size_t i = 1; i < tables.size(); ++i) {
        job.make_progress_callback()("comparing", static_cast<double>(i) / static_cast<double>(tables.size()));
        const Partition other = join.map_partition(i, tables[i].partition);
        result.comparisons.push_back(compare_partitions(reference, other));
        stability.add_rerun(other);
    }
    result.ari = compute_mean_measure(result.comparisons, &Comparison::ari);
    result.pair_accuracy = compute_mean_measure(result.comparisons, &Comparison::pair_accuracy);
    result.pair_f1 = compute_mean_measure(result.comparisons, &Comparison::pair_f1);
    for (const std::vector<Index>& genes : reference.get_members()) result.module_sizes.push_back(genes.size());
    result.module_stability = stability.get_module_stability();
    result.gene_stability = join.map_values_back(0, stability.get_gene_stability());

    job.add_note(Topic::result,
                 fmt::format("adjusted Rand index {:.4f}, pair accuracy {:.4f}, pair F1 {:.4f}{}", result.ari,
                             result.pair_accuracy, result.pair_f1,
                             tables.size() > 2 ? fmt::format(" (means over {} tables)", tables.size() - 1) : ""));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis

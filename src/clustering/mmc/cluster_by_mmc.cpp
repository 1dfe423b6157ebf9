#include "gclust/mmc/cluster_by_mmc.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "clustering/mmc/all_pairs.hpp"
#include "clustering/mmc/fast_search.hpp"
#include "clustering/mmc/paper_search.hpp"
#include "core/memory.hpp"
#include "gclust/correlation/overlap.hpp"

namespace gclust {
namespace {

/// The problem with each set of identical profiles as one gene.
struct Distinct {
    std::unique_ptr<Problem> problem;   // null if there are no copies
    std::vector<Index> representative;  // for each gene of the whole problem
};

Distinct merge_duplicates(const Problem& whole, std::uint64_t seed) {
    Distinct distinct{nullptr, make_index_range(whole.genes.size())};
    // Copies can be more than a gene's neighbours show at once.
    for (const Problem* problem = &whole;; problem = distinct.problem.get()) {
        const auto groups = group_by_label(find_representatives(*problem));
        if (groups.size() == problem->genes.size()) return distinct;
        const Partition merged = make_partition_from_groups(groups, problem->genes.size());
        for (Index& gene : distinct.representative) gene = merged.module[gene] - 1;
        std::vector<Index> genes;
        genes.reserve(groups.size());
        for (const auto& group : groups) genes.push_back(problem->genes[group.front()]);
        distinct.problem =
            std::make_unique<Problem>(make_problem(whole.source, whole.screen, whole.affinity, std::move(genes), seed));
    }
}

void number_by_coherence(const TileSource& source, const Problem& problem, const std::vector<Index>& labels,
                         MmcModules& result) {
    std::vector<std::vector<Index>> groups = group_by_label(labels);
    for (auto& group : groups) {
        std::erase_if(group, [&](Index gene) { return problem.neighbours[gene].empty(); });
        group = gather_elements(problem.genes, group);
    }
    std::erase_if(groups, [](const auto& group) { return group.empty(); });
    const std::size_t genes = source.get_exclusions().size();
    result.coherence = measure_coherence(source, make_partition_from_groups(groups, genes));

    std::vector<double>& means = result.coherence.module_mean;
    std::vector<Index> order = make_index_range(groups.size());
    std::ranges::stable_sort(order, std::greater(),
                             [&](Index m) { return std::isnan(means[m + 1]) ? -1 : means[m + 1]; });
    result.partition = make_partition_from_groups(gather_elements(groups, order), genes);
    const std::vector<double> unordered = means;
    for (std::size_t m = 0; m < order.size(); ++m) means[m + 1] = unordered[order[m] + 1];
}

}  // namespace

MmcModules cluster_by_mmc(const TileSource& source, const MmcOptions& options) {
    require_two_usable_genes(source);
    const std::size_t samples = source.get_profiles() != nullptr ? source.get_profiles()->samples.size() : 0;
    require_memory(static_cast<double>(source.get_usable_genes().size() * (24 * samples + 3000)), "MMC",
                   "keep fewer genes with gclust filter");
    Affinity affinity = options.affinity;
    std::unique_ptr<TileSource> overlap;
    if (options.overlap_power) {
        // The overlap takes care of the sign, and is never negative.
        overlap =
            compute_topological_overlap(source, {*options.overlap_power, std::exchange(affinity.is_signed, false)});
    }
    const TileSource& weighed = overlap ? *overlap : source;
    const Problem whole = make_problem(weighed, select_screening_source(weighed, source.get_usable_genes().size()),
                                       affinity, source.get_usable_genes(), options.seed);
    const Distinct distinct = merge_duplicates(whole, options.seed);
    const Problem& searched = distinct.problem ? *distinct.problem : whole;

    MmcModules result;
    Solution solution = options.search == Search::paper ? search_as_published(searched, options.sigma)
                                                        : search_fast(searched, options.sigma, options.seed);
    if (options.search == Search::fast)
        result.modularity = refine_gene_assignments(searched, solution.sigma, solution.labels);
    const std::vector<Index> labels = gather_elements(solution.labels, distinct.representative);
    if (options.search == Search::paper || distinct.problem)
        result.modularity = compute_exact_modularity(whole, solution.sigma, labels);

    result.sigma = solution.sigma;
    result.curve = std::move(solution.curve);
    result.sigma_at_limit = !options.sigma && result.modularity > 1e-6 &&
                            (result.sigma == sigma_steps::to_sigma(sigma_steps::lowest) ||
                             result.sigma == sigma_steps::to_sigma(sigma_steps::highest));
    result.copies = whole.genes.size() - searched.genes.size();
    number_by_coherence(source, whole, labels, result);
    return result;
}

}  // namespace gclust

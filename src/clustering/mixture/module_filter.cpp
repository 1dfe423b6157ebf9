#include "clustering/mixture/module_filter.hpp"

#include <algorithm>
#include <utility>

#include "core/parallel.hpp"

namespace gclust {
namespace {

/// Returns whether any gene was unassigned.
bool truncate_module(std::vector<Index> genes, double max_size, std::vector<GeneAssignment>& assignments) {
    if (static_cast<double>(genes.size()) <= max_size) return false;
    std::ranges::sort(genes, std::greater(), [&](Index gene) { return assignments[gene].fit; });
    // Keep all genes tied at `min_log_likelihood_ratio`, so that duplicates get the same assignment.
    const float min_log_likelihood_ratio = assignments[genes[static_cast<std::size_t>(max_size) - 1]].fit;
    std::erase_if(genes, [&](Index gene) { return assignments[gene].fit >= min_log_likelihood_ratio; });
    for (Index gene : genes) assignments[gene] = {};
    return !genes.empty();
}

}  // namespace

void ModuleFilter::apply(std::vector<GeneAssignment>& assignments, double genes_per_evidence) {
    rejection_reasons_.resize(assignments.size());
    for (bool is_changed = true; is_changed;) {
        const auto before = std::exchange(members_, make_assignment_partition(assignments).get_members());
        test_results_.resize(members_.size());
        parallel_for(members_.size(), [&](std::size_t module) {
            if (module == 0 || (module < before.size() && before[module] == members_[module])) return;
            test_results_[module] = test_.test_gene_set(
                members_[module], module < first_broad_module_ ? ModuleKind::specific : ModuleKind::broad);
        });
        // A module that the search left without genes may still be some gene's second choice.
        std::vector<bool> is_removed(
            std::ranges::max(assignments, {}, &GeneAssignment::next_module).next_module + members_.size(), true);
        is_removed[0] = is_changed = false;
        for (Index module = 1; module < members_.size(); ++module) {
            const std::vector<Index>& genes = members_[module];
            const SignificanceResult& test_result = test_results_[module];
            is_removed[module] = genes.size() < min_size_ || !is_significant(test_result.evidence);
            if (!is_removed[module]) {
                const double max_size =
                    std::max(static_cast<double>(min_size_), genes_per_evidence * test_result.evidence);
                is_changed |= truncate_module(genes, max_size, assignments);
                continue;
            }
            is_changed |= !genes.empty();
            for (Index gene : genes) rejection_reasons_[gene] = test_result.rejection_reason;
        }
        for (GeneAssignment& assignment : assignments) assignment = assignment.exclude_modules(is_removed);
    }
}

Modules ModuleFilter::make_result() const {
    std::vector<Index> order = make_index_range(members_.size());
    std::erase_if(order, [&](Index module) { return module == 0 || members_[module].empty(); });
    std::ranges::stable_sort(order, std::greater(), [&](Index module) { return members_[module].size(); });
    Modules result;
    result.partition = make_partition_from_groups(gather_elements(members_, order), rejection_reasons_.size());
    result.modules = {{.kind = ModuleKind::none}};
    for (Index module : order)
        result.modules.push_back(
            {.evidence = test_results_[module].evidence, .kind = test_results_[module].get_kind()});
    result.rejection_reasons = rejection_reasons_;
    result.samples = test_.get_sample_summary();
    return result;
}

}  // namespace gclust

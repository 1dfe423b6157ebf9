#include "gclust/analysis/merge.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "analysis/clustering_steps.hpp"
#include "analysis/job.hpp"
#include "annotate/module_families.hpp"
#include "core/parallel.hpp"
#include "gclust/analysis/ranges.hpp"

namespace gclust::analysis {
namespace {

/// By module number, the merged module that it goes into.
std::vector<Index> choose_merge_targets(const ModuleView& view, const MergeRequest& request, bool is_signed) {
    if (!request.min_r && !request.count) return get_families(view, is_signed);
    const ModuleTree tree = find_full_module_tree(view, is_signed);
    return cut_module_tree(view, tree, request.min_r ? count_groups(tree, *request.min_r) : request.count.value_or(1));
}

/// Numbers the modules of `labels` by descending size.
Partition number_by_size(const Partition& labels) {
    std::vector<std::vector<Index>> groups = labels.get_members();
    groups.erase(groups.begin());
    std::erase_if(groups, [](const std::vector<Index>& genes) { return genes.empty(); });
    sort_by_size(groups);
    return make_partition_from_groups(groups, labels.module.size());
}

Partition assign_to_best_module(const ModuleData& data, double min_membership, bool is_signed) {
    const ModuleView view = data.make_view();
    Partition partition = data.modules.partition;
    std::vector<Index> unassigned = view.members.front();
    std::erase_if(unassigned, [&](Index gene) { return !view.is_usable(gene); });
    constexpr std::size_t genes_per_chunk = 256;
    parallel_for_chunks(unassigned.size(), genes_per_chunk, [&](std::size_t begin, std::size_t end) {
        const auto genes = std::span(unassigned).subspan(begin, end - begin);
        const Matrix memberships = view.scores.all_memberships.read(genes);
        for (std::size_t i = 0; i < genes.size(); ++i) {
            double best = min_membership;
            for (Index column = 0; column < memberships.get_column_count(); ++column) {
                const double strength = get_strength(memberships(i, column), is_signed);
                if (!(strength >= best)) continue;
                best = strength;
                partition.module[genes[i]] = column + 1;
            }
        }
    });
    return partition;
}

void describe_merged_modules(const ModuleTable& original, MergeResult& result) {
    ModuleTable& merged = result.modules;
    const std::vector<double> membership = result.make_view().membership;
    for (double r : membership) {
        merged.centrality.push_back(std::abs(r));
        merged.sign.push_back(std::isnan(r) ? missing : std::copysign(1.0, r));
    }
    result.members = sort_members_by_centrality(merged);
    result.parts.resize(result.members.size());
    const std::vector<std::string> names = make_numbered_modules({}, original.partition).module_names;
    const std::vector<std::string>& original_names = original.module_names.empty() ? names : original.module_names;
    const auto original_members = original.partition.get_members();
    for (Index module = 1; module < original_members.size(); ++module)
        result.parts[merged.partition.module[original_members[module].front()]].push_back(original_names[module]);
    merged.reasons = original.reasons;
    merged.reasons.resize(merged.genes.size());
    for (Index gene = 0; gene < merged.genes.size(); ++gene) {
        if (merged.partition.module[gene] != 0) merged.reasons[gene].clear();
    }
    merged.columns = {make_float_column("membership", merged.centrality),
                      {"sign", merged.sign},
                      {"original_module", gather_elements(original_names, original.partition.module)},
                      {"note", merged.reasons}};
    add_symbols(merged, original.symbols);
}

}  // namespace

MergeResult merge(const ModuleData& data, const MergeRequest& request, const Observer& observer) {
    ranges::merge_min_r.check_value(request.min_r);
    ranges::merge_count.check_value(request.count);
    ranges::merge_assign.check_value(request.assign);
    if (request.min_r && request.count) throw UsageError("‹min-r› excludes ‹count›");
    Job job(observer);
    job.begin_stage("merging modules");
    const ModuleTable& original = data.modules;
    const bool is_signed = request.is_signed || data.correlations.describe_model().is_signed_by_default;
    const std::vector<Index> targets = choose_merge_targets(data.make_view(), request, is_signed);
    MergeResult result{{data.correlations}};
    result.modules =
        make_numbered_modules(original.genes, number_by_size({gather_elements(targets, original.partition.module)}));
    if (request.assign) {
        const Partition extended = assign_to_best_module(result, *request.assign, is_signed);
        result.assigned_count =
            std::ranges::count(original.partition.module, 0U) - std::ranges::count(extended.module, 0U);
        result.modules = make_numbered_modules(original.genes, number_by_size(extended));
        job.add_note(Topic::result, fmt::format("assigned {} with a membership of {} or more",
                                                format_count(result.assigned_count, "more gene"), *request.assign));
    }
    describe_merged_modules(original, result);
    job.add_note(Topic::result,
                 fmt::format("merged {} into {}", format_count(original.partition.module_count(), "module"),
                             format_module_count(result.modules.partition, "module")));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis

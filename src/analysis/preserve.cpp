#include "gclust/analysis/preserve.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "analysis/open_cells.hpp"
#include "analysis/open_cohorts.hpp"
#include "annotate/mismatch.hpp"
#include "gclust/analysis/ranges.hpp"
#include "gclust/stats/p_values.hpp"
#include "models/covariance/gene_rows.hpp"
#include "prepare/average_samples.hpp"

namespace gclust::analysis {
namespace {

/// A module of single cells has a long tail of genes that barely follow it, which would outweigh those that define it.
constexpr std::size_t genes_tested_in_cells = 50;

ModuleTable keep_central_genes(ModuleTable modules) {
    if (modules.centrality.empty()) return modules;
    for (const std::vector<Index>& genes : sort_members_by_centrality(modules)) {
        for (std::size_t i = genes_tested_in_cells; i < genes.size(); ++i) modules.partition.module[genes[i]] = 0;
    }
    return modules;
}

/// The modules on the rows of the reference. Its other genes stay, for the random sets.
Partition map_modules_to_reference(Job& job, const ModuleTable& modules, const Cohort& reference) {
    const std::vector<Index> rows = find_genes(job, modules.genes, reference.table.genes);
    if (std::ranges::count(rows, unmatched) == std::ssize(rows))
        throw_mismatch("gene", "the module table", modules.genes, reference.name, reference.table.genes);
    Partition placed{std::vector<Index>(reference.table.genes.size())};
    for (Index gene = 0; gene < rows.size(); ++gene) {
        if (rows[gene] != unmatched) placed.module[rows[gene]] = modules.partition.module[gene];
    }
    return placed;
}

Subjects make_subjects(const Cohort& cohort, const Profiles& profiles) {
    if (cohort.units.empty()) return {profiles};
    const auto unknown = std::ranges::find(cohort.units, "");
    if (unknown != cohort.units.end()) {
        throw DataError(fmt::format("{}: sample {} has no subject in the column of ‹unit›", cohort.name,
                                    cohort.table.samples[unknown - cohort.units.begin()]));
    }
    const std::set<std::string> names(cohort.units.begin(), cohort.units.end());
    Trait unit{"unit", {}, {names.begin(), names.end()}};
    for (const std::string& name : cohort.units)
        unit.values.push_back(static_cast<double>(std::ranges::lower_bound(unit.levels, name) - unit.levels.begin()));
    const TableView means = average_samples(to_table(cohort.table), unit);
    require_cohort_size(cohort.name, means.samples.size(), "subject");
    return {make_profiles(means), means.samples};
}

void add_differences(std::vector<double> log_p, std::vector<Preservation>& modules) {
    const std::vector<double> log_q = adjust_benjamini_hochberg(log_p);
    for (std::size_t module = 1; module < log_p.size(); ++module) {
        modules[module].differs_log_p = log_p[module];
        modules[module].differs_log_q = log_q[module];
    }
}

void report_cohort(Job& job, const PreserveResult& result, const CohortPreservation& cohort, bool has_replicates) {
    const auto differing = std::ranges::count_if(cohort.modules, is_significant_q, &Preservation::differs_log_q);
    const auto count_with_status = [&](PreservationClass fate) {
        return std::ranges::count(cohort.modules, fate, &Preservation::classification);
    };
    job.add_note(Topic::result,
                 fmt::format("{} shares {} with {}: {} preserved, {} weak, {} lost{}", cohort.name,
                             format_count(cohort.shared_genes, "usable gene"), result.reference,
                             format_count(count_with_status(PreservationClass::preserved), "module"),
                             count_with_status(PreservationClass::weak), count_with_status(PreservationClass::lost),
                             !has_replicates ? "" : fmt::format("; the correlations of {} differ", differing)));
    std::vector<std::string> untested;
    for (std::size_t module = 1; module < cohort.modules.size(); ++module) {
        if (cohort.modules[module].classification == PreservationClass::untested)
            untested.push_back(result.module_names[module]);
    }
    if (untested.empty()) return;
    job.add_warning(Topic::result,
                    fmt::format("{}: could not test {}, for the reason in the note: {}", cohort.name,
                                format_count(untested.size(), "module"), format_name_list(untested)),
                    untested);
}

std::string find_private_cohort(const PreserveResult& result, Index module, bool is_within_reference) {
    std::vector<const CohortPreservation*> having;
    for (const CohortPreservation& cohort : result.cohorts) {
        // What the reference does not hold either is nobody's.
        if (std::isnan(cohort.modules[module].kept)) return "";
        if (cohort.modules[module].classification != PreservationClass::lost) having.push_back(&cohort);
    }
    if (!is_within_reference) return having.empty() ? result.reference : "";
    return having.size() == 1 && having[0]->modules[module].classification == PreservationClass::preserved
               ? having[0]->name
               : "";
}

}  // namespace

PreserveResult preserve(const ModuleTable& modules, std::vector<Cohort> cohorts, const PreserveRequest& request,
                        const Observer& observer) {
    ranges::permutations.check_value(request.permutations);
    if (request.is_within_reference && cohorts.size() < 3) throw UsageError("there must be at least two groups");
    if (std::ranges::any_of(cohorts, [](const Cohort& cohort) { return !cohort.units.empty(); }))
        reject_single_cells(cohorts, request.input,
                            "are not tested by ‹unit› here; sum them first with gclust prepare ‹pseudobulk›");
    Job job(observer);
    open_cohorts(job, cohorts, request.input);
    const bool is_reduced = std::ranges::any_of(cohorts, [](const Cohort& cohort) { return cohort.model.is_reduced; });
    const bool has_replicates =
        std::ranges::all_of(cohorts, [](const Cohort& cohort) { return cohort.model.has_replicates; });
    const Partition partition =
        map_modules_to_reference(job, is_reduced ? keep_central_genes(modules) : modules, cohorts.front());
    if (!has_replicates) {
        job.add_note(Topic::result,
                     "gave no p for a difference, since cells are not replicates; gclust prepare ‹pseudobulk› makes "
                     "samples of them");
    }
    std::vector<Profiles> profiles;
    std::vector<Subjects> subjects;
    for (const Cohort& cohort : cohorts) {
        const bool is_whole = request.is_within_reference && profiles.empty();
        profiles.push_back(make_cohort_profile(cohort.name, cohort.table, request.input.method));
        subjects.push_back(is_whole || !has_replicates ? Subjects() : make_subjects(cohort, profiles.back()));
    }

    PreserveResult result{{modules.module_names, cohorts.front().name, profiles.front()}};
    const auto members = modules.partition.get_members();
    for (std::size_t own = 1; own < cohorts.size(); ++own) {
        job.make_progress_callback()("comparing cohorts",
                                     static_cast<double>(own - 1) / static_cast<double>(cohorts.size() - 1));
        CohortPreservation cohort{
            cohorts[own].name, profiles[own],
            find_genes_usable_in_all(std::array<const Profiles*, 2>{profiles.data(), &profiles[own]}).size(),
            measure_preservation(profiles.front(), profiles[own], partition, request.seed)};
        std::vector<const Subjects*> groups{&subjects[own]};
        for (std::size_t other = 0; other < cohorts.size(); ++other) {
            if (other != own && (other > 0) == request.is_within_reference) groups.push_back(&subjects[other]);
        }
        if (has_replicates)
            add_differences(test_differences(groups, partition, {request.permutations, request.seed}), cohort.modules);
        // The reference may lack all genes of the last modules.
        cohort.modules.resize(members.size(), {.note = too_few_shared_note});
        for (std::size_t module = 1; module < members.size(); ++module)
            cohort.modules[module].size = members[module].size();
        report_cohort(job, result, cohort, has_replicates);
        result.cohorts.push_back(std::move(cohort));
    }
    for (Index module = 0; module < members.size(); ++module)
        result.private_to.push_back(find_private_cohort(result, module, request.is_within_reference));
    result.method = request.input.method == Method::kendall ? Method::spearman : request.input.method;
    const auto has_difference_test = [](const CohortPreservation& cohort) {
        return std::ranges::any_of(cohort.modules,
                                   [](const Preservation& each) { return !std::isnan(each.differs_log_p); });
    };
    result.permutations = std::ranges::any_of(result.cohorts, has_difference_test) ? request.permutations : 0;
    result.seed = request.seed;
    result.has_units = !cohorts.front().units.empty();
    result.diagnostics = job.get_diagnostics();
    return result;
}

ModuleTable select_private_modules(const ModuleTable& modules, const PreserveResult& result) {
    std::vector<Index> chosen = make_index_range(modules.module_names.size());
    std::erase_if(chosen, [&](Index module) { return result.private_to[module].empty(); });
    ModuleTable kept{
        modules.genes,
        make_partition_from_groups(gather_elements(modules.partition.get_members(), chosen), modules.genes.size()),
        gather_elements(modules.module_names, chosen)};
    kept.module_names.insert(kept.module_names.begin(), "0");
    kept.columns = {{"private_to", gather_elements(result.private_to, modules.partition.module)}};
    // A gene's sign keeps its eigengene's direction in another cohort.
    if (!modules.sign.empty()) kept.columns.push_back({"sign", kept.sign = modules.sign});
    return kept;
}

}  // namespace gclust::analysis

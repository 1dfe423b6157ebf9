#include "gclust/clustering/mixture/find_modules.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "clustering/mixture/broad_modules.hpp"
#include "clustering/mixture/member_rules.hpp"
#include "clustering/mixture/membership.hpp"
#include "clustering/mixture/module_filter.hpp"
#include "clustering/mixture/search.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"
#include "models/covariance/broad_test.hpp"
#include "models/covariance/gene_rows.hpp"
#include "models/covariance/joint_significance_test.hpp"
#include "models/covariance/likelihood.hpp"
#include "models/covariance/outlier_samples.hpp"

namespace gclust {
namespace {

/// Adds the broad modules to the specific ones, and the genes that follow either closely.
void assign_unwhitened_genes(const ScaledRows& rows, const JointSignificanceTest& test, const ModuleOptions& options,
                             const Hyperparameters& hyperparameters, ModuleFilter& filter,
                             std::vector<GeneAssignment>& assignments) {
    const Index first_broad_module = make_assignment_partition(assignments).module_count() + 1;
    filter.set_first_broad_module(first_broad_module);
    std::vector<GeneAssignment> by_row = gather_elements(assignments, rows.genes);
    const auto is_broad = [&](std::span<const Index> genes) {
        return is_significant(test.test_gene_set(genes, ModuleKind::broad).evidence);
    };
    const std::vector<bool> is_movable = find_movable_rows(rows, by_row, hyperparameters);
    add_broad_modules(rows, is_movable, is_broad, first_broad_module, options, hyperparameters, by_row);
    assign_close_genes(rows, is_movable, first_broad_module, options.is_signed, hyperparameters, by_row);
    assignments = scatter_elements(by_row, rows.genes, assignments.size(), GeneAssignment());
}

void flag_core_and_outlier_genes(const Profiles& profiles, const std::vector<GeneAssignment>& assignments,
                                 const Hyperparameters& hyperparameters, Modules& result) {
    result.core.resize(assignments.size());
    parallel_for_chunks(profiles.usable.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<double> unit(profiles.samples.size());
        for (Index gene : std::span(profiles.usable).subspan(begin, end - begin)) {
            const GeneAssignment& own = assignments[gene];
            if (own.module != 0) {
                const bool is_clear = own.fit >= hyperparameters.min_core_log_likelihood_ratio &&
                                      std::abs(own.next_r) < max_core_next_r_ratio * std::abs(own.r);
                result.core[gene] = is_clear && !(result.next_membership[gene] >= result.membership[gene]) ? 1 : 0;
                result.rejection_reasons[gene] = RejectionReason::none;
                continue;
            }
            // Genes that are seen in one sample only are copies of each other, and never come up as a module.
            profiles.read(gene, unit);
            if (is_variance_in_two_samples(unit, hyperparameters))
                result.rejection_reasons[gene] = RejectionReason::few_samples;
        }
    });
}

void record_cohort_test_results(const JointSignificanceTest& test, Modules& result) {
    const auto members = result.partition.get_members();
    for (CohortModuleStatistics& cohort : result.cohorts) cohort.test_results.resize(members.size());
    parallel_for(members.size() - 1, [&](std::size_t index) {
        const std::vector<SignificanceResult> test_results =
            test.test_in_each_cohort(members[index + 1], result.modules[index + 1].kind);
        for (std::size_t cohort = 0; cohort < test_results.size(); ++cohort)
            result.cohorts[cohort].test_results[index + 1] = test_results[cohort];
    });
}

Modules find_modules_in_cohorts(std::span<const Profiles* const> cohorts, std::size_t min_cohorts,
                                const ModuleOptions& options, const Hyperparameters& hyperparameters,
                                const Progress& progress) {
    double values = 0;
    for (const Profiles* cohort : cohorts)
        values += static_cast<double>(cohort->get_gene_count() * cohort->samples.size());
    require_memory(20.0 * values, "finding modules", "keep fewer genes with gclust filter");
    auto [assignments, converged] = search_modules(cohorts, min_cohorts, options, hyperparameters, progress);
    if (progress) progress("testing against chance", missing);
    const JointSignificanceTest test(cohorts, min_cohorts, hyperparameters);
    // An outlying sample would otherwise make each eigengene, and drive the true members out.
    std::vector<Profiles> scaled_cohorts;
    for (const SignificanceTest& own : test.get_tests())
        scaled_cohorts.push_back(
            own.get_broad_test().make_scaled_profiles(static_cast<float>(hyperparameters.extra_scale_tolerance)));
    ModuleFilter filter(test, options.min_size);
    filter.apply(assignments, hyperparameters.genes_per_evidence);
    // A second choice holds only among the whitened genes.
    for (GeneAssignment& assignment : assignments) assignment.next_module = 0;
    unassign_weak_members(scaled_cohorts, min_cohorts, options.is_signed, hyperparameters, assignments);
    if (options.with_broad_modules) {
        if (progress) progress("finding broad modules", missing);
        assign_unwhitened_genes(read_scaled_rows(cohorts, test.get_tests(), min_cohorts, hyperparameters), test,
                                options, hyperparameters, filter, assignments);
        unassign_weak_members(scaled_cohorts, min_cohorts, options.is_signed, hyperparameters, assignments);
    }
    filter.apply(assignments);

    if (progress) progress("measuring membership", missing);
    Modules result = filter.make_result();
    result.converged = converged;
    if (cohorts.size() == 1) {
        measure_membership(*cohorts.front(), options.is_signed, result);
    } else {
        measure_membership(cohorts, min_cohorts, options.is_signed, assignments, result);
        record_cohort_test_results(test, result);
    }
    flag_core_and_outlier_genes(*cohorts.front(), assignments, hyperparameters, result);
    return result;
}

}  // namespace

Modules find_modules(const TileSource& source, const ModuleOptions& options, const Hyperparameters& hyperparameters) {
    if (source.get_profiles() == nullptr) throw UsageError("modules needs samples, and a similarity matrix has none");
    require_two_usable_genes(source);
    return find_modules_in_cohorts(std::array{source.get_profiles()}, 1, options, hyperparameters, source.progress);
}

Modules find_consensus(std::span<const Profiles* const> cohorts, std::size_t min_cohorts, const ModuleOptions& options,
                       const Progress& progress) {
    if (min_cohorts == 0 || min_cohorts > cohorts.size())
        throw UsageError("‹min-cohorts› must be from 1 to the number of cohorts");
    if (find_genes_usable_in_all(cohorts).size() < min_core_size)
        throw DataError("fewer than 3 genes are usable in every cohort");
    return find_modules_in_cohorts(cohorts, min_cohorts, options, Hyperparameters(), progress);
}

Modules find_modules(const TileSource& source, const ModuleOptions& options) {
    return find_modules(source, options, Hyperparameters());
}

}  // namespace gclust

#include "clustering/mixture/membership.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "correlation/eigengene.hpp"
#include "correlation/project.hpp"
#include "gclust/correlation/coherence.hpp"
#include "models/covariance/joint_significance_test.hpp"

namespace gclust {
namespace {

/// Gives each gene its sign in the search, with most of each module's genes positive.
void set_signs(const std::vector<GeneAssignment>& assignments, Modules& result) {
    const std::vector<Index>& module_of = result.partition.module;
    std::vector<double> votes(result.modules.size());
    for (Index gene = 0; gene < assignments.size(); ++gene) votes[module_of[gene]] += assignments[gene].r < 0 ? -1 : 1;
    result.sign.assign(assignments.size(), missing);
    for (Index gene = 0; gene < assignments.size(); ++gene) {
        if (module_of[gene] != 0)
            result.sign[gene] = (assignments[gene].r < 0) == (votes[module_of[gene]] < 0) ? 1 : -1;
    }
}

/// A cohort's memberships, negative where a gene runs against its sign in the consensus.
std::vector<double> align_membership_signs(const Modules& consensus, const Modules& own) {
    const std::vector<Index>& module_of = consensus.partition.module;
    std::vector<double> membership = own.membership, agreement(consensus.modules.size());
    for (Index gene = 0; gene < module_of.size(); ++gene)
        agreement[module_of[gene]] += membership[gene] *= own.sign[gene] * consensus.sign[gene];
    for (Index gene = 0; gene < module_of.size(); ++gene) membership[gene] *= agreement[module_of[gene]] < 0 ? -1 : 1;
    return membership;
}

}  // namespace

void measure_membership(const Profiles& profiles, bool is_signed, Modules& result) {
    const auto members = sort_members_by_name(result.partition, profiles.usable);
    result.membership = result.sign = result.next_membership = std::vector<double>(profiles.get_gene_count(), missing);
    result.next_module.resize(profiles.get_gene_count());
    Matrix eigengenes = Matrix::make_uninitialised(members.size() - 1, profiles.samples.size());
    parallel_for(eigengenes.get_row_count(), [&](std::size_t index) {
        const Eigengene eigengene = find_eigengene(profiles, members[index + 1]);
        std::ranges::copy(eigengene.values, eigengenes.get_row(index).begin());
        result.modules[index + 1].variance_explained = eigengene.variance_explained;
        for (Index gene : members[index + 1]) {
            const double r = correlate_with(profiles, gene, eigengene.values);
            result.membership[gene] = std::abs(r);
            result.sign[gene] = r < 0 ? -1 : 1;
        }
    });
    project_profiles(profiles, eigengenes, [&](Index gene, std::span<const float> r) {
        for (Index module = 1; module <= r.size(); ++module) {
            const double score = std::min(1.0F, get_strength(r[module - 1], is_signed));
            if (module == result.partition.module[gene] || score <= result.next_membership[gene]) continue;
            result.next_module[gene] = module;
            result.next_membership[gene] = score;
        }
    });
}

void measure_membership(std::span<const Profiles* const> cohorts, std::size_t min_cohorts, bool is_signed,
                        const std::vector<GeneAssignment>& assignments, Modules& result) {
    std::vector<Modules> each(cohorts.size(), result);
    set_signs(assignments, result);
    result.cohorts.resize(cohorts.size());
    for (std::size_t cohort = 0; cohort < cohorts.size(); ++cohort) {
        measure_membership(*cohorts[cohort], is_signed, each[cohort]);
        result.cohorts[cohort].membership = align_membership_signs(result, each[cohort]);
    }
    std::vector<double> values(cohorts.size());
    for (Index gene = 0; gene < assignments.size(); ++gene) {
        std::ranges::transform(result.cohorts, values.begin(),
                               [&](const CohortModuleStatistics& own) { return own.membership[gene]; });
        const Index weakest = find_index_of_rank(values, min_cohorts);
        result.membership.push_back(values[weakest]);
        result.next_module.push_back(each[weakest].next_module[gene]);
        result.next_membership.push_back(each[weakest].next_membership[gene]);
    }
    for (Index module = 1; module < result.modules.size(); ++module) {
        std::ranges::transform(each, values.begin(),
                               [&](const Modules& own) { return own.modules[module].variance_explained; });
        result.modules[module].variance_explained = values[find_index_of_rank(values, min_cohorts)];
    }
}

}  // namespace gclust

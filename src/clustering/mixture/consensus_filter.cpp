#include "clustering/mixture/consensus_filter.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "clustering/mixture/cohort_overlap.hpp"
#include "core/parallel.hpp"
#include "gclust/core/partition.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// Members with a lower mean z could not be told from noise, so a cohort that lacks the module would seem to have it.
constexpr double min_member_mean_z = 2;
constexpr int em_steps = 30;

/// A module's factor in one cohort, and each member's r with the factor of the others, under its sign in all cohorts.
struct CohortFactor {
    CohortFactor(const SampleModel& cohort, std::span<const Index> members,
                 const std::vector<GeneAssignment>& assignments)
        : factor(1, cohort.get_rows().values.get_width()) {
        const PaddedFloatMatrix& rows = cohort.get_rows().values;
        for (Index row : members) add_scaled(factor[0], assignments[row].weight, rows[row]);
        const float length = normalise(factor[0]);
        for (Index row : members) {
            const float weight = assignments[row].weight;
            const float r = compute_leave_one_out_r(dot(factor[0], rows[row]), weight, length);
            member_r.push_back(weight < 0 ? -r : r);
        }
    }

    PaddedFloatMatrix factor;
    std::vector<float> member_r;
};

std::vector<double> compute_member_z_scores(const SampleModel& cohort, std::span<const Index> members,
                                            const std::vector<GeneAssignment>& assignments) {
    const CohortFactor module(cohort, members, assignments);
    std::vector<double> z;
    for (const auto& [row, r] : std::views::zip(members, module.member_r))
        z.push_back(compute_fisher_z(r, cohort.get_degrees_of_freedom() * cohort.get_observed_fraction(row)));
    return z;
}

/// For each member, the number of all genes, itself included, whose |r| with the module in `cohort` reaches its own r.
std::vector<Index> rank_members(const SampleModel& cohort, std::span<const Index> members,
                                const std::vector<GeneAssignment>& assignments) {
    const PaddedFloatMatrix& rows = cohort.get_rows().values;
    const CohortFactor module(cohort, members, assignments);
    std::vector<float> strengths(rows.size());
    for (std::size_t row = 0; row < rows.size(); ++row) strengths[row] = std::abs(dot(module.factor[0], rows[row]));
    for (const auto& [row, r] : std::views::zip(members, module.member_r)) strengths[row] = r;
    std::ranges::sort(strengths);
    std::vector<Index> ranks;
    ranks.reserve(module.member_r.size());
    for (const float r : module.member_r)
        ranks.push_back(static_cast<Index>(strengths.end() - std::ranges::lower_bound(strengths, r)));
    return ranks;
}

/// Dissolves each module that is no more than the chance overlap of different modules of the cohorts.
void dissolve_chance_overlaps(const JointModel& model, std::size_t min_cohorts,
                              std::vector<GeneAssignment>& assignments) {
    const auto members = make_assignment_partition(assignments).get_members();
    const CohortOverlapTest test(assignments.size());
    parallel_for(members.size() - 1, [&](std::size_t index) {
        const std::vector<Index>& rows = members[index + 1];
        if (rows.size() < min_core_size) return;
        std::vector<std::vector<Index>> ranks;
        for (const SampleModel& cohort : model.get_cohorts()) ranks.push_back(rank_members(cohort, rows, assignments));
        if (test.is_above_chance(ranks, min_cohorts)) return;
        for (const Index row : rows) assignments[row] = {};
    });
}

/// Fits `z` as a mixture of members and N(0, 1) noise, and returns the posterior probabilities of membership. A gene is
/// thus rejected where many members are lost, not for one low estimate from few samples.
std::vector<double> estimate_membership_posteriors(const std::vector<double>& z) {
    std::vector<double> posteriors(z.size());
    std::ranges::transform(z, posteriors.begin(), [](double own) { return own > min_member_mean_z / 2 ? 1 : 0; });
    for (int step = 0; step < em_steps; ++step) {
        double member_count = 1e-9, sum = 0, squares = 0;
        for (std::size_t i = 0; i < z.size(); ++i) {
            member_count += posteriors[i];
            sum += posteriors[i] * z[i];
            squares += posteriors[i] * z[i] * z[i];
        }
        const double mean = std::max(min_member_mean_z, sum / member_count);
        const double spread = std::sqrt(std::max(1.0, squares / member_count - mean * mean));
        // Half a gene on each side keeps the odds finite.
        const double log_odds =
            std::log((member_count + 0.5) / (static_cast<double>(z.size()) - member_count + 0.5) / spread);
        std::ranges::transform(z, posteriors.begin(), [&](double own) {
            const double above = std::max(0.0, own), shortfall = std::max(0.0, mean - own) / spread;
            return 1 / (1 + std::exp((shortfall * shortfall - above * above) / 2 - log_odds));
        });
    }
    return posteriors;
}

}  // namespace

std::vector<GeneAssignment> filter_consensus_members(const JointModel& model, std::vector<GeneAssignment> assignments,
                                                     std::size_t min_cohorts) {
    if (model.get_cohorts().size() == 1) return assignments;
    const auto members = make_assignment_partition(assignments).get_members();
    std::vector<std::size_t> member_count(assignments.size());
    parallel_for(members.size() - 1, [&](std::size_t index) {
        const std::vector<Index>& rows = members[index + 1];
        for (const SampleModel& cohort : model.get_cohorts()) {
            const std::vector<double> posteriors =
                estimate_membership_posteriors(compute_member_z_scores(cohort, rows, assignments));
            for (std::size_t i = 0; i < rows.size(); ++i) member_count[rows[i]] += posteriors[i] > 0.5 ? 1 : 0;
        }
    });
    for (std::size_t row = 0; row < assignments.size(); ++row) {
        if (member_count[row] < min_cohorts) assignments[row] = {};
        // Its second choice has not been judged in each cohort.
        assignments[row].next_module = 0;
    }
    if (min_cohorts > 1) dissolve_chance_overlaps(model, min_cohorts, assignments);
    return assignments;
}

}  // namespace gclust

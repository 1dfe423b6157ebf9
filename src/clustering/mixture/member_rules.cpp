#include "clustering/mixture/member_rules.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "correlation/eigengene.hpp"
#include "gclust/correlation/coherence.hpp"
#include "gclust/correlation/tile_source.hpp"
#include "models/covariance/broad_test.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// By module number, whether a specific module is a large piece of a factor that dominates the table. Where the search
/// cuts such a factor depends on the last digits of the values, so its genes are left to the broad modules.
std::vector<bool> find_dominant_pieces(const ScaledRows& rows, const PaddedFloatMatrix& factors,
                                       const std::vector<GeneAssignment>& assignments,
                                       const Hyperparameters& hyperparameters) {
    const auto members = make_assignment_partition(assignments).get_members();
    const auto row_count = static_cast<double>(assignments.size());
    const PaddedFloatMatrix sample =
        rows.values.slice_rows(0, std::min(assignments.size(), BroadTest::max_background_genes));
    std::vector<bool> is_piece(members.size());
    for (std::size_t module = 1; module < members.size(); ++module) {
        if (static_cast<double>(members[module].size()) < hyperparameters.min_piece_fraction * row_count) continue;
        double follower_count = 0;
        for (std::size_t row = 0; row < sample.size(); ++row) {
            if (assignments[row].module != module &&
                std::abs(dot(sample[row], factors[module - 1])) >= hyperparameters.close_correlation)
                ++follower_count;
        }
        is_piece[module] =
            follower_count >= hyperparameters.min_dominating_fraction * static_cast<double>(sample.size());
    }
    return is_piece;
}

}  // namespace

std::vector<bool> find_movable_rows(const ScaledRows& rows, const std::vector<GeneAssignment>& assignments,
                                    const Hyperparameters& hyperparameters) {
    const PaddedFloatMatrix factors = rows.compute_factors(assignments);
    const std::vector<bool> is_piece = find_dominant_pieces(rows, factors, assignments, hyperparameters);
    std::vector<bool> is_movable(assignments.size(), true);
    for (Index row = 0; row < assignments.size(); ++row) {
        const GeneAssignment& own = assignments[row];
        if (own.module == 0 || is_piece[own.module]) continue;
        is_movable[row] = own.fit < hyperparameters.decisive_fit &&
                          std::abs(dot(rows.values[row], factors[own.module - 1])) <
                              rows.compute_threshold(row, hyperparameters.close_correlation, 0);
    }
    return is_movable;
}

void assign_close_genes(const ScaledRows& rows, const std::vector<bool>& is_movable, Index first_broad_module,
                        bool is_signed, const Hyperparameters& hyperparameters,
                        std::vector<GeneAssignment>& assignments) {
    const PaddedFloatMatrix factors = rows.compute_factors(assignments);
    if (factors.size() == 0) return;
    const PaddedFloatMatrix columns = factors.make_transpose();
    parallel_for_chunks(assignments.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        const PaddedFloatMatrix block = multiply_matrices(rows.values.slice_rows(begin, end - begin), columns);
        for (auto row = static_cast<Index>(begin); row < end; ++row) {
            const Index own_module = assignments[row].module;
            if (!is_movable[row] || own_module >= first_broad_module) continue;
            const auto r = block[row - begin].first(factors.size());
            const auto best = std::ranges::max_element(r, {}, [&](float own) { return get_strength(own, is_signed); });
            const auto module = static_cast<Index>(best - r.begin() + 1);
            const float threshold =
                module >= first_broad_module && own_module == 0
                    ? rows.compute_threshold(row, hyperparameters.broad_member_correlation, hyperparameters.broad_min_z)
                    : rows.compute_threshold(row, hyperparameters.close_correlation, hyperparameters.close_min_z);
            if (module != own_module && get_strength(*best, is_signed) >= threshold)
                assignments[row] = {.module = module, .r = *best};
        }
    });
}

double compute_min_membership(std::size_t sample_count, const Hyperparameters& hyperparameters) {
    return std::min(hyperparameters.min_correlation,
                    compute_correlation_at_z(hyperparameters.min_membership_z, static_cast<double>(sample_count) - 1));
}

void unassign_weak_members(std::span<const Profiles> cohorts, std::size_t min_cohorts, bool is_signed,
                           const Hyperparameters& hyperparameters, std::vector<GeneAssignment>& assignments) {
    auto members = sort_members_by_name(make_assignment_partition(assignments), cohorts.front().usable);
    parallel_for(members.size() - 1, [&](std::size_t index) {
        std::vector<Index>& genes = members[index + 1];
        // The eigengene moves when genes leave.
        for (bool is_changed = true; is_changed;) {
            std::vector<std::size_t> cohort_counts(genes.size());
            for (const Profiles& cohort : cohorts) {
                const Eigengene eigengene = find_eigengene(cohort, genes);
                for (std::size_t i = 0; i < genes.size(); ++i) {
                    const std::size_t gap_count = cohort.gaps[genes[i]].size();
                    const double r =
                        gap_count == 0 ? eigengene.loadings[i] : correlate_with(cohort, genes[i], eigengene.values);
                    if ((is_signed ? r : std::abs(r)) >=
                        compute_min_membership(cohort.samples.size() - gap_count, hyperparameters))
                        ++cohort_counts[i];
                }
            }
            for (std::size_t i = 0; i < genes.size(); ++i) {
                if (cohort_counts[i] < min_cohorts) assignments[genes[i]] = {};
            }
            is_changed = std::erase_if(genes, [&](Index gene) { return assignments[gene].module == 0; }) > 0;
        }
    });
}

}  // namespace gclust

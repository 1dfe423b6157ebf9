#include "clustering/mixture/proposals.hpp"

#include <algorithm>
#include <cmath>

#include "clustering/mixture/row_neighbours.hpp"
#include "core/parallel.hpp"
#include "models/covariance/likelihood.hpp"
#include "models/covariance/near_duplicates.hpp"

namespace gclust {
namespace {

/// The rows are in random order, so this many meet every large module, and later rounds take the rest.
constexpr std::size_t max_proposals_per_iteration = 16384;

}  // namespace

Proposals::Proposals(const JointModel& model, bool is_signed, const Hyperparameters& hyperparameters,
                     const Progress& progress)
    : model_(model),
      is_signed_(is_signed),
      hyperparameters_(hyperparameters),
      neighbours_(find_row_neighbours(model.get_rows().values,
                                      {static_cast<std::size_t>(hyperparameters.neighbours), is_signed}, progress)),
      representatives_(find_representatives(neighbours_, is_signed, model.get_degrees_of_freedom(), hyperparameters)),
      attempt_counts_(representatives_.size()),
      penalties_(static_cast<std::size_t>(hyperparameters.neighbours) + 2) {
    // About the log of the ways to choose that many rows and their signs.
    for (std::size_t size = 1; size < penalties_.size(); ++size)
        penalties_[size] = size * (1 + std::log(2 + 2.0 * representatives_.size() / size));
}

void Proposals::gather_seed_genes(Index row, std::vector<SeedGene>& group) const {
    group = {{row, 1}};
    for (const auto [other, r] : neighbours_[row]) {
        if (representatives_[other] == other) group.push_back({other, is_signed_ || r > 0 ? 1.0F : -1.0F});
    }
}

Proposals::Proposal Proposals::find_best_proposal(std::span<const SeedGene> group,
                                                  const std::vector<GeneAssignment>& assignments,
                                                  std::span<float> sum) const {
    const PaddedFloatMatrix& rows = model_.get_rows().values;
    std::ranges::fill(sum, 0);
    Proposal best;
    double size = 0, fits = 0;
    for (const auto [row, sign] : group) {
        add_scaled(sum, sign, rows[row]);
        // In a module of most genes the odds favour membership, which is no reason against a part of it.
        fits += std::min(assignments[row].fit,
                         compute_information(assignments[row].r, static_cast<float>(model_.get_degrees_of_freedom())));
        if (++size < min_core_size) continue;
        const double shared = compute_shared_information(size, compute_mean_correlation(size, dot(sum, sum)),
                                                         model_.get_degrees_of_freedom() - 1);
        const double gain = shared - fits - penalties_[static_cast<std::size_t>(size)];
        if (gain > best.gain) best = {static_cast<float>(gain), static_cast<Index>(size)};
    }
    return best;
}

std::vector<std::vector<SeedGene>> Proposals::propose_modules(const std::vector<GeneAssignment>& assignments) {
    const PaddedFloatMatrix& rows = model_.get_rows().values;
    std::vector<Proposal> proposals(rows.size());
    parallel_for_chunks(rows.size(), rows_per_block, [&](std::size_t begin, std::size_t end) {
        PaddedFloatMatrix sum(1, rows.get_width());
        std::vector<SeedGene> group;
        for (auto row = static_cast<Index>(begin); row < end; ++row) {
            if (representatives_[row] != row || attempt_counts_[row] >= hyperparameters_.max_attempts) continue;
            gather_seed_genes(row, group);
            proposals[row] = find_best_proposal(group, assignments, sum[0]);
        }
    });
    std::vector<Index> order;
    for (Index row = 0; row < rows.size() && order.size() < max_proposals_per_iteration; ++row) {
        if (proposals[row].gain > 0) order.push_back(row);
    }
    std::ranges::stable_sort(order, std::greater(), [&](Index row) { return proposals[row].gain; });

    std::vector<std::vector<SeedGene>> groups;
    PaddedFloatMatrix factors = PaddedFloatMatrix::make_uninitialised(
        std::min(order.size(), rows.size() / min_core_size) + 1, rows.get_width());
    std::vector<bool> is_taken(rows.size());
    std::vector<SeedGene> group;
    for (Index row : order) {
        gather_seed_genes(row, group);
        group.resize(proposals[row].size);
        if (std::ranges::any_of(group, [&](SeedGene seed_gene) { return is_taken[seed_gene.row]; })) continue;
        const auto factor = factors[groups.size()];
        std::ranges::fill(factor, 0);
        for (const auto [member, sign] : group) add_scaled(factor, sign, rows[member]);
        normalise(factor);
        bool is_new = true;
        for (std::size_t other = 0; other < groups.size() && is_new; ++other)
            is_new = get_strength(dot(factors[other], factor), is_signed_) <= hyperparameters_.max_proposal_correlation;
        if (!is_new) continue;
        for (const SeedGene& seed_gene : group) {
            is_taken[seed_gene.row] = true;
            if (attempt_counts_[seed_gene.row] < hyperparameters_.max_attempts) ++attempt_counts_[seed_gene.row];
        }
        groups.push_back(group);
    }
    return groups;
}

}  // namespace gclust

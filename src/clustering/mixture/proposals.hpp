#pragma once

#include <vector>

#include "clustering/mixture/mixture.hpp"
#include "correlation/neighbours.hpp"

namespace gclust {

/// Proposes modules: a row and its nearest neighbours, wherever they share more than their present modules explain.
/// That one move finds new modules, splits mixed ones, and frees a tight group from a large module.
class Proposals {
public:
    Proposals(const JointModel& model, bool is_signed, const Hyperparameters& hyperparameters,
              const Progress& progress);

    /// For each row, the first of its duplicates or near-duplicates, such as two probes of one transcript. Only
    /// representatives are searched, since duplicates correlate without being a module.
    const std::vector<Index>& get_representatives() const { return representatives_; }

    /// Groups that share no row. A row that has been in two starts no other, so the proposals run out.
    std::vector<std::vector<SeedGene>> propose_modules(const std::vector<GeneAssignment>& assignments);

private:
    struct Proposal {
        float gain = 0;
        Index size = 0;
    };

    void gather_seed_genes(Index row, std::vector<SeedGene>& group) const;
    Proposal find_best_proposal(std::span<const SeedGene> group, const std::vector<GeneAssignment>& assignments,
                                std::span<float> sum) const;

    const JointModel& model_;
    bool is_signed_;
    Hyperparameters hyperparameters_;
    Neighbours neighbours_;
    std::vector<Index> representatives_;
    std::vector<std::uint8_t> attempt_counts_;
    std::vector<double> penalties_;  // by the size of the proposal
};

}  // namespace gclust

#pragma once

#include <array>
#include <span>
#include <vector>

#include "clustering/mixture/gene_assignment.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"
#include "models/covariance/joint_model.hpp"

namespace gclust {

/// A row and its sign, as a member of a proposed module.
struct SeedGene {
    Index row;
    float sign;
};

/// Whitened genes as a mixture of noise and one-factor modules. Every step increases one penalised likelihood: the sum
/// of the genes' log likelihood ratios minus the modules' penalties. docs/methods.md has the formulas.
class Mixture {
public:
    /// Rows that are not `is_distinct` are never placed.
    Mixture(const JointModel& model, std::vector<bool> is_distinct, const ModuleOptions& options,
            const Hyperparameters& hyperparameters);

    const std::vector<GeneAssignment>& get_assignments() const { return assignments_; }
    std::vector<Index> get_labels() const;
    /// Unit rows; module m is row m - 1.
    const PaddedFloatMatrix& get_factors() const { return factors_; }

    /// Makes a module of each group, and returns how many.
    std::size_t add_modules(const std::vector<std::vector<SeedGene>>& groups);
    /// Gives each row to the module that it fits best, or to none. Returns how many moved.
    std::size_t reassign_rows();
    /// Call directly after `reassign_rows`. Removes the modules whose gain is below their penalty, and returns their
    /// count.
    std::size_t prune_modules();
    /// Estimates each module from its rows, after any move or a new whitening, and numbers the modules afresh.
    void refit_modules();

private:
    struct Module {
        float length = 0;  // of the weighted sum of its rows
        float mean_z = 0;
        float z_spread = 1;
        std::array<float, 2> log_odds =
            {};                     // of membership before r is seen, for a gene that runs with it and against it
        float min_information = 0;  // that of the weakest r that a member may have
        double penalty = 0;

        float compute_log_likelihood_ratio(float r, float degrees_of_freedom) const;
    };

    struct RemovalCost {
        double per_row;
        Index merge_target;
    };

    float get_degrees_of_freedom() const;
    float compute_weight(const GeneAssignment& assignment) const;
    Module estimate_module(std::span<const Index> members, double noise_rows, std::span<float> factor);
    double estimate_dispersion(const std::vector<std::vector<Index>>& members) const;
    RemovalCost compute_removal_cost(Index module, const std::vector<std::vector<Index>>& members,
                                     const std::vector<bool>& is_removed, double overlap_penalty) const;
    PaddedFloatMatrix compute_min_fitting_correlations() const;
    GeneAssignment assign_row(Index row, std::span<const float> r, std::span<const Index> candidates) const;

    const JointModel& model_;
    std::vector<bool> is_distinct_;
    bool is_signed_;
    double penalty_scale_;  // multiplier of the penalties
    Hyperparameters hyperparameters_;
    std::vector<GeneAssignment> assignments_;
    std::vector<Module> modules_;
    PaddedFloatMatrix factors_;
};

}  // namespace gclust

#include "clustering/mixture/search.hpp"

#include <cmath>

#include "clustering/mixture/consensus_filter.hpp"
#include "clustering/mixture/mixture.hpp"
#include "clustering/mixture/proposals.hpp"

namespace gclust {

SearchResult search_modules(std::span<const Profiles* const> cohorts, std::size_t min_cohorts,
                            const ModuleOptions& options, Hyperparameters hyperparameters, const Progress& progress) {
    // The cohorts that may lack a module dilute its members' r.
    hyperparameters.min_correlation *=
        std::sqrt(static_cast<double>(min_cohorts) / static_cast<double>(cohorts.size()));
    JointModel model(cohorts, hyperparameters);
    model.apply_partial_whitening(hyperparameters.initial_whitening);
    Proposals proposals(model, options.is_signed, hyperparameters, progress);
    const std::vector<Index>& representatives = proposals.get_representatives();
    std::vector<bool> is_distinct(representatives.size());
    for (Index row = 0; row < representatives.size(); ++row) is_distinct[row] = representatives[row] == row;

    Mixture mixture(model, std::move(is_distinct), options, hyperparameters);
    const auto refit_and_reassign_rows = [&] {
        if (progress) progress("fitting modules", missing);
        mixture.refit_modules();
        return static_cast<double>(mixture.reassign_rows()) / static_cast<double>(representatives.size());
    };
    bool converged = false;
    for (int round = 1;; ++round) {
        const std::size_t proposed = round > hyperparameters.proposal_iterations
                                         ? 0
                                         : mixture.add_modules(proposals.propose_modules(mixture.get_assignments()));
        refit_and_reassign_rows();
        refit_and_reassign_rows();
        const std::size_t dissolved = mixture.prune_modules();
        const double moved = refit_and_reassign_rows();
        converged = round > 1 && proposed + dissolved == 0 && moved <= hyperparameters.convergence_fraction;
        if (converged || round >= hyperparameters.max_iterations) break;
        mixture.refit_modules();
        model.update_covariance({mixture.get_labels(), mixture.get_factors()});
        mixture.refit_modules();
    }
    return {scatter_elements(gather_elements(filter_consensus_members(model, mixture.get_assignments(), min_cohorts),
                                             representatives),
                             model.get_rows().genes, cohorts.front()->get_gene_count(), GeneAssignment()),
            converged};
}

}  // namespace gclust

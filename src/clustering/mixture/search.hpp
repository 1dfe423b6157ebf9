#pragma once

#include <vector>

#include "clustering/mixture/gene_assignment.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"
#include "models/covariance/hyperparameters.hpp"

namespace gclust {

struct SearchResult {
    std::vector<GeneAssignment> assignments;  // by gene, before significance testing
    bool converged = false;
};

/// Jointly fits the specific modules and the sample covariance. A member belongs to its module in at least
/// `min_cohorts` cohorts.
SearchResult search_modules(std::span<const Profiles* const> cohorts, std::size_t min_cohorts,
                            const ModuleOptions& options, Hyperparameters hyperparameters, const Progress& progress);

/// `find_modules` with other constants.
Modules find_modules(const TileSource& source, const ModuleOptions& options, const Hyperparameters& hyperparameters);

}  // namespace gclust

#pragma once

#include "gclust/analysis/clustering.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"
#include "gclust/cohorts/cohort.hpp"

namespace gclust::analysis {

struct ModulesRequest {
    ClusteringRequest clustering = {};
    std::optional<std::size_t> min_size = {};  // if unset, that of `ModuleOptions`, or 2 in a panel of single cells
    double resolution = ModuleOptions().resolution;
};

struct ModulesResult : Clustering {
    Modules found = {};
    ModulesRequest options = {};  // as they took effect
    std::size_t min_size = 0;     // as it was run
};

/// Throws the UsageError that `modules` would, for a caller that has yet to read its table.
void check(const ModulesRequest& request);

/// `gclust modules`: the modules that beat chance, with the other genes left out.
ModulesResult modules(TableView table, const ModulesRequest& request = {}, const Observer& observer = {});

struct ConsensusResult : ModulesResult {
    /// The cohort of each sample of `correlations`, which has each gene standardised within each cohort. Its levels are
    /// the cohorts of `found`.
    Trait cohort = {};
    std::size_t min_cohorts = 0;  // as it took effect
};

/// `gclust modules A B`: the modules that hold in every cohort, or in `min_cohorts` of them. The genes are the first
/// cohort's. Each cohort brings its own covariates, and the request has none. Single cells are reduced to
/// gene profiles, so the `correlations` of their result have components in place of cells.
ConsensusResult consensus(std::vector<Cohort> cohorts, const ModulesRequest& request = {},
                          std::optional<std::size_t> min_cohorts = {}, const Observer& observer = {});

}  // namespace gclust::analysis

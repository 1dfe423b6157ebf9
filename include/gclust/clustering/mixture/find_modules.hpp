#pragma once

#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/correlation/tile_source.hpp"
#include "gclust/models/covariance/significance_test.hpp"

namespace gclust {

struct ModuleOptions {
    std::size_t min_size = 4;
    double resolution = 2.25;  // higher gives more and smaller modules
    bool is_signed = false;
    bool with_broad_modules = true;  // false where the columns are components and not samples
};

struct FoundModule {
    double variance_explained = missing;
    double evidence = missing;  // see significance_test.hpp
    ModuleKind kind = ModuleKind::specific;
};

/// Consensus modules as one cohort has them.
struct CohortModuleStatistics {
    std::vector<double> membership;  // each gene's r with its module's eigengene there, times its sign in all
    std::vector<SignificanceResult> test_results;  // by module number
};

struct Modules {
    Partition partition;               // numbered by falling size
    std::vector<FoundModule> modules;  // by module number; entry 0 is unused
    std::vector<double> membership;    // |r| with the module's eigengene; NaN in no module
    std::vector<double> sign;          // of that r
    std::vector<Index> next_module;    // the best module other than the gene's own; 0 if there is none
    std::vector<double> next_membership;
    std::vector<Index> core;                         // 1 where the gene clearly belongs to its module and no other
    std::vector<RejectionReason> rejection_reasons;  // for an unassigned gene, why its candidate module was rejected
    SampleSummary samples;
    std::vector<CohortModuleStatistics> cohorts;  // empty for one table
    bool converged = true;  // false if marginal modules still changed in the search's last iteration
};

/// Groups of genes that share a factor beyond chance. Other genes are left out. The source must have profiles.
/// Nothing in the search is random, and it never looks at a name.
Modules find_modules(const TileSource& source, const ModuleOptions& options = {});

/// The same search over cohorts with the same rows, each with its own sample model. A module is significant, and each
/// of its genes is a member, in at least `min_cohorts` cohorts. Only genes that are usable in all cohorts are assigned.
Modules find_consensus(std::span<const Profiles* const> cohorts, std::size_t min_cohorts,
                       const ModuleOptions& options = {}, const Progress& progress = {});

}  // namespace gclust

#pragma once

#include <limits>
#include <vector>

#include "clustering/mixture/gene_assignment.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"
#include "models/covariance/joint_significance_test.hpp"

namespace gclust {

/// Keeps the modules that are large enough and significant, each by the test of its kind. A module is tested again only
/// when its genes have changed.
class ModuleFilter {
public:
    ModuleFilter(const JointSignificanceTest& test, std::size_t min_size) : test_(test), min_size_(min_size) {}

    /// Modules numbered from `module` on are broad.
    void set_first_broad_module(Index module) { first_broad_module_ = module; }

    /// Removes the modules that fail, and moves their genes to their second choice. A module that passes keeps its
    /// `genes_per_evidence` best fitting genes for each unit of evidence.
    void apply(std::vector<GeneAssignment>& assignments,
               double genes_per_evidence = std::numeric_limits<double>::infinity());

    /// The modules of the last `apply`, numbered by descending size, with their evidence and kind.
    Modules make_result() const;

private:
    const JointSignificanceTest& test_;
    std::size_t min_size_;
    Index first_broad_module_ = std::numeric_limits<Index>::max();
    std::vector<std::vector<Index>> members_;
    std::vector<SignificanceResult> test_results_;
    std::vector<RejectionReason> rejection_reasons_;  // by gene
};

}  // namespace gclust

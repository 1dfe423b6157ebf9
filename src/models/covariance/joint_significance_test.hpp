#pragma once

#include "gclust/models/covariance/significance_test.hpp"
#include "models/covariance/hyperparameters.hpp"

namespace gclust {

/// The position of the `rank`-th highest value, counted from 1. NaN is the lowest.
Index find_index_of_rank(const std::vector<double>& values, std::size_t rank);

/// The significance test over one or more cohorts, of which a module must pass in `min_cohorts`.
class JointSignificanceTest {
public:
    JointSignificanceTest(std::span<const Profiles* const> cohorts, std::size_t min_cohorts,
                          const Hyperparameters& hyperparameters);

    std::span<const SignificanceTest> get_tests() const { return tests_; }

    /// One result per cohort, by the test of that `kind`. The other cohorts are tested as confirmations of the one with
    /// the highest evidence.
    std::vector<SignificanceResult> test_in_each_cohort(std::span<const Index> genes, ModuleKind kind) const;
    /// The result of rank `min_cohorts` by evidence.
    SignificanceResult test_gene_set(std::span<const Index> genes, ModuleKind kind) const;
    /// Sample counts summed over the cohorts, with the detection limits of the cohort of rank `min_cohorts`.
    SampleSummary get_sample_summary() const;

private:
    std::vector<SignificanceResult> test_specific_set(std::span<const Index> genes) const;
    std::vector<SignificanceResult> test_broad_set(std::span<const Index> genes) const;

    std::vector<SignificanceTest> tests_;
    std::size_t min_cohorts_;
    Hyperparameters hyperparameters_;
    std::vector<Index> shared_genes_;  // a random sample of those that are usable in all cohorts
};

}  // namespace gclust

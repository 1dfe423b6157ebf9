#include "models/covariance/joint_significance_test.hpp"

#include <algorithm>
#include <cmath>

#include "core/vectors.hpp"
#include "models/covariance/broad_test.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

Index rank_by_evidence(const std::vector<SignificanceResult>& test_results, std::size_t rank) {
    std::vector<double> evidence(test_results.size());
    std::ranges::transform(test_results, evidence.begin(), &SignificanceResult::evidence);
    return find_index_of_rank(evidence, rank);
}

}  // namespace

Index find_index_of_rank(const std::vector<double>& values, std::size_t rank) {
    std::vector<Index> order = make_index_range(values.size());
    std::ranges::stable_sort(order, std::greater(), [&](Index i) { return std::fmax(values[i], -HUGE_VAL); });
    return order[rank - 1];
}

JointSignificanceTest::JointSignificanceTest(std::span<const Profiles* const> cohorts, std::size_t min_cohorts,
                                             const Hyperparameters& hyperparameters)
    : min_cohorts_(min_cohorts), hyperparameters_(hyperparameters) {
    for (const Profiles* cohort : cohorts) tests_.emplace_back(*cohort, hyperparameters);
    shared_genes_ = filter_usable_genes(tests_.front().get_broad_test().get_genes(), cohorts);
    shared_genes_.resize(std::min(shared_genes_.size(), BroadTest::max_background_genes));
}

std::vector<SignificanceResult> JointSignificanceTest::test_in_each_cohort(std::span<const Index> genes,
                                                                           ModuleKind kind) const {
    return kind == ModuleKind::broad ? test_broad_set(genes) : test_specific_set(genes);
}

/// Any two dominant factors share some followers, even those of unrelated cohorts. So a cohort confirms a broad module
/// only if the loadings of all genes on its factor agree with those in the strongest cohort.
std::vector<SignificanceResult> JointSignificanceTest::test_broad_set(std::span<const Index> genes) const {
    std::vector<SignificanceResult> test_results(tests_.size());
    std::ranges::transform(tests_, test_results.begin(),
                           [&](const SignificanceTest& test) { return test.get_broad_test().test_gene_set(genes); });
    const Index strongest = rank_by_evidence(test_results, 1);
    if (tests_.size() == 1 || !is_significant(test_results[strongest].evidence)) return test_results;
    const auto compute_unit_loadings = [&](Index cohort) {
        std::vector<double> loadings = tests_[cohort].get_broad_test().correlate_with_factor(genes, shared_genes_);
        standardise_vector(loadings);
        return loadings;
    };
    const std::vector<double> reference = compute_unit_loadings(strongest);
    for (Index cohort = 0; cohort < tests_.size(); ++cohort) {
        if (cohort == strongest || !is_significant(test_results[cohort].evidence)) continue;
        const double agreement = std::abs(compute_dot(reference, compute_unit_loadings(cohort)));
        if (compute_fisher_z(agreement, static_cast<double>(reference.size())) <
            hyperparameters_.min_loading_agreement_z)
            test_results[cohort].evidence = 0;
    }
    return test_results;
}

/// If `genes` are significant in one cohort, that cohort defines the candidate set, which reduces the selection penalty
/// in the others.
std::vector<SignificanceResult> JointSignificanceTest::test_specific_set(std::span<const Index> genes) const {
    std::vector<SignificanceResult> test_results(tests_.size());
    std::ranges::transform(tests_, test_results.begin(),
                           [&](const SignificanceTest& test) { return test.test_gene_set(genes); });
    const Index strongest = rank_by_evidence(test_results, 1);
    if (tests_.size() == 1 || !is_significant(test_results[strongest].evidence)) return test_results;
    const std::size_t candidates = static_cast<std::size_t>(hyperparameters_.candidates_per_member) * genes.size();
    const std::vector<Index> named = tests_[strongest].select_top_correlated(genes, candidates);
    for (Index cohort = 0; cohort < tests_.size(); ++cohort) {
        if (cohort == strongest || test_results[cohort].rejection_reason != RejectionReason::none) continue;
        const SignificanceResult confirmed = tests_[cohort].test_gene_set(named, candidates);
        if (confirmed.evidence > test_results[cohort].evidence) test_results[cohort] = confirmed;
    }
    return test_results;
}

SignificanceResult JointSignificanceTest::test_gene_set(std::span<const Index> genes, ModuleKind kind) const {
    const std::vector<SignificanceResult> test_results = test_in_each_cohort(genes, kind);
    return test_results[rank_by_evidence(test_results, min_cohorts_)];
}

SampleSummary JointSignificanceTest::get_sample_summary() const {
    std::vector<double> independent;
    SampleSummary all{.effective = 0};
    for (const SignificanceTest& test : tests_) {
        independent.push_back(test.get_sample_summary().independent);
        all.effective += test.get_sample_summary().effective;
        all.replicated += test.get_sample_summary().replicated;
    }
    const SampleSummary& weakest = tests_[find_index_of_rank(independent, min_cohorts_)].get_sample_summary();
    all.independent = weakest.independent;
    all.min_correlation = weakest.min_correlation;
    return all;
}

}  // namespace gclust

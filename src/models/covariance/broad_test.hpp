#pragma once

#include <span>
#include <vector>

#include "gclust/models/covariance/significance_test.hpp"
#include "models/covariance/loadings.hpp"
#include "models/covariance/sample_model.hpp"

namespace gclust {

/// Tests whether a gene set follows a dominant factor of the samples' covariance. Nothing is whitened: the null is
/// unrelated genes in independent samples, of which the table has as many as `model` has degrees of freedom.
class BroadTest {
public:
    /// A sample of this many genes estimates a follower fraction of 3% to within a tenth of it.
    static constexpr std::size_t max_background_genes = 4096;

    /// `profiles` and `model`, which is fitted to them, must outlive the test. `sample_scales` are by the model's
    /// columns.
    BroadTest(const Profiles& profiles, const SampleModel& model, std::vector<float> sample_scales,
              const Hyperparameters& hyperparameters);

    /// The usable genes, in an order that their values decide.
    const std::vector<Index>& get_genes() const { return model_.get_rows().genes; }
    double get_degrees_of_freedom() const { return model_.get_degrees_of_freedom(); }
    /// The unit rows of `genes`, after samples of extreme spread are rescaled. Spreads may differ by `extra_tolerance`
    /// times the ratio that the test allows.
    PaddedFloatMatrix read_scaled_rows(std::span<const Index> genes, float extra_tolerance = 1) const;

    /// The profiles with the same rescaling.
    Profiles make_scaled_profiles(float extra_tolerance) const;

    /// The evidence is at most 0 unless most of `genes` follow their factor, and so does a large share of the table.
    SignificanceResult test_gene_set(std::span<const Index> genes) const;

    /// The r of each of `others` with the first component of `genes`.
    std::vector<double> correlate_with_factor(std::span<const Index> genes, std::span<const Index> others) const;

private:
    std::vector<float> relax_sample_scales(float extra_tolerance) const;
    FirstComponent compute_component(std::span<const Index> genes) const;
    std::size_t count_followers(std::span<const float> r) const;
    double estimate_null_follower_fraction() const;
    SignificanceResult test_factor(std::span<const float> factor) const;

    const Profiles& profiles_;
    const SampleModel& model_;
    std::vector<float> sample_scales_;
    Hyperparameters hyperparameters_;
    std::vector<Index> row_of_;     // by gene
    PaddedFloatMatrix background_;  // the scaled rows of a random sample of the genes
    float follower_correlation_;    // the |r| from which a gene counts as following a factor
    double null_follower_fraction_;
};

}  // namespace gclust

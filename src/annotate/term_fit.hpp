#pragma once

#include <Eigen/Core>
#include <memory>
#include <span>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "linalg/least_squares.hpp"

namespace gclust {

/// The covariates, and then the trait if one is given.
std::vector<const Trait*> collect_terms(std::span<const Trait> covariates, const Trait* trait = nullptr);

/// A least-squares fit of a mean and some terms, over samples where all of them are known. The term with the most
/// levels is fitted by its levels' means, so a column of subjects costs no more than a mean does.
class TermFit {
public:
    TermFit(std::vector<const Trait*> terms, std::vector<Index> samples);

    /// The residual degrees of freedom.
    Eigen::Index get_degrees_of_freedom() const { return static_cast<Eigen::Index>(samples_.size()) - rank_; }

private:
    friend class IncompleteFit;

    void subtract_group_means(Eigen::Ref<Eigen::VectorXd> values) const;
    void subtract_fit(Eigen::VectorXd& values) const;
    /// The basis of what the terms other than `grouping` add to it.
    OrthonormalBasis build_basis(const Trait* grouping) const;

    std::vector<const Trait*> terms_;
    std::vector<Index> samples_;
    std::vector<Index> group_;  // each sample's level of the term with the most
    Eigen::VectorXd group_size_;
    OrthonormalBasis basis_;  // of the other terms
    Eigen::Index rank_ = 0;
};

/// The same fit without some of its samples. Leaving a sample out equals giving it a term of its own, so a few gaps
/// need only a small correction to the whole fit.
class IncompleteFit {
public:
    /// `gaps` are rising, and among the samples of `whole`, which must outlive this.
    IncompleteFit(const TermFit& whole, std::span<const Index> gaps);

    /// The samples that are left, rising.
    const std::vector<Index>& get_samples() const { return samples_; }
    Eigen::Index get_degrees_of_freedom() const { return fit_->get_degrees_of_freedom() - gap_rank_; }

    /// What the fit leaves of `values`, for each of `get_samples()`. All are exactly 0 if they are under
    /// `relative_tolerance` of the centred values' length.
    Eigen::VectorXd compute_residuals(std::span<const double> values, double relative_tolerance) const;

private:
    bool factorize_gaps();

    const TermFit* fit_;
    std::unique_ptr<TermFit> refit_;  // where the correction would be slower than a new fit, or less exact
    std::vector<Index> samples_;
    std::vector<Index> kept_;     // their positions among the samples of `fit_`
    std::vector<Index> gaps_;     // likewise
    Eigen::MatrixXd gap_factor_;  // Cholesky's, of the products of the gaps' own terms after the fit
    Eigen::Index gap_rank_ = 0;
};

}  // namespace gclust

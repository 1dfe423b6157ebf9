#include "annotate/weighted_test.hpp"

#include <algorithm>
#include <cmath>

#include "annotate/f_test.hpp"
#include "linalg/least_squares.hpp"

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Scores have a variance of 1, so estimates that differ by less than this are equal.
constexpr double min_difference = 1e-10;

/// A few units can seem not to differ at all, and the largest would then decide alone. So they are taken to differ by
/// at least this share of the variance of a usual estimate.
constexpr double min_between_variance_fraction = 0.25;

/// Least squares with each row multiplied by the square root of its weight. The weights are scaled to a sum of 1 and
/// the columns are means of standardised values, so the reference norm of each column is 1.
class WeightedFit {
public:
    WeightedFit(const MatrixXd& covariates, const MatrixXd& term, const VectorXd& weights)
        : roots_((weights / weights.sum()).cwiseSqrt()), basis_(roots_.size(), covariates.cols() + term.cols()) {
        for (const auto& column : covariates.colwise()) basis_.add_column(roots_.cwiseProduct(column), 1);
        covariate_rank_ = basis_.get_rank();
        for (const auto& column : term.colwise()) term_norm_ = basis_.add_column(roots_.cwiseProduct(column), 1);
    }

    Eigen::Index get_term_degrees_of_freedom() const { return basis_.get_rank() - covariate_rank_; }
    Eigen::Index get_degrees_of_freedom() const { return roots_.size() - basis_.get_rank(); }

    VectorXd compute_residuals(const VectorXd& values) const {
        VectorXd residuals = roots_.cwiseProduct(values);
        basis_.subtract_projection(residuals);
        return residuals;
    }
    VectorXd project_on_term(const VectorXd& values) const {
        return basis_.get_columns().rightCols(get_term_degrees_of_freedom()).transpose() * roots_.cwiseProduct(values);
    }
    double get_term_norm() const { return term_norm_; }

    /// What each row's variance adds to the expected sum of squared residuals.
    VectorXd compute_residual_weights() const {
        return (1 - basis_.get_columns().rowwise().squaredNorm().array()) * roots_.array().square();
    }

private:
    VectorXd roots_;
    OrthonormalBasis basis_;
    Eigen::Index covariate_rank_ = 0;
    double term_norm_ = 0;
};

/// The variance between units is estimated by moments (DerSimonian and Kacker 2007). It is that without the term, since
/// weights that have seen the term would favour it.
VectorXd choose_weights(const UnitModel& model, const VectorXd& estimates, double noise) {
    if (!(noise > 0)) return VectorXd::Ones(estimates.size());
    const VectorXd own = noise * model.variances;
    const double min_between_variance = min_between_variance_fraction / own.cwiseInverse().mean();
    const WeightedFit trial(model.covariates, {}, (own.array() + min_between_variance).inverse());
    const VectorXd shares = trial.compute_residual_weights();
    const double between = (trial.compute_residuals(estimates).squaredNorm() - shares.dot(own)) / shares.sum();
    return (own.array() +
            (trial.get_degrees_of_freedom() > 0 ? std::max(min_between_variance, between) : min_between_variance))
        .inverse();
}

}  // namespace

SkipReason UnitModel::find_skip_reason() const {
    if (term.rows() == 0) return SkipReason::too_few_units;
    const WeightedFit fit(covariates, term, VectorXd::Ones(term.rows()));
    if (fit.get_term_degrees_of_freedom() < 1) return SkipReason::confounded;
    return fit.get_degrees_of_freedom() < 1 ? SkipReason::too_few_units : SkipReason::none;
}

Association UnitModel::test_estimates(const VectorXd& estimates, double noise) const {
    const auto count = static_cast<Index>(estimates.size());
    if (count == 0) return {.skip_reason = SkipReason::too_few_units};
    const WeightedFit fit(covariates, term, choose_weights(*this, estimates, noise));
    const VectorXd along = fit.project_on_term(estimates);
    const double explained = along.squaredNorm(), residual = fit.compute_residuals(estimates).squaredNorm();
    if (std::sqrt(explained + residual) < min_difference)
        return {.n = count, .skip_reason = SkipReason::constant_scores};
    const double effect = term.cols() == 1 && along.size() == 1 ? along[0] / fit.get_term_norm() : missing;
    Association result =
        compute_f_test(count, {explained, along.size()}, {residual, fit.get_degrees_of_freedom()}, effect);
    result.effect = effect;  // also from a single unit, which gives no p
    return result;
}

}  // namespace gclust

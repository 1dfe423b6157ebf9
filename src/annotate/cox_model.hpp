#pragma once

#include <Eigen/Core>
#include <vector>

#include "gclust/annotate/linear_model.hpp"
#include "linalg/least_squares.hpp"

namespace gclust {

/// Cox's proportional hazards model of some subjects, with Efron's approximation for tied times.
class CoxModel {
public:
    /// Each argument has a row for each subject, and no missing value. `events` are 1, or 0 for a censored time.
    /// The columns of `covariates` are standard scores, indicators, or means of those.
    CoxModel(const Eigen::VectorXd& times, const Eigen::VectorXd& events, const Eigen::MatrixXd& covariates);

    /// Why no scores can be tested, if so.
    SkipReason find_skip_reason() const;

    /// Wald's test of `scores` after the covariates. The effect is the log hazard ratio for a difference of 1, and r
    /// is sqrt(1 - exp(-chi_squared / event_count)) of the likelihood ratio, with the effect's sign.
    Association test_scores(const Eigen::VectorXd& scores) const;

private:
    struct Likelihood;
    struct Fit;

    /// `design` has a column for each subject, in the order of `order_`.
    Likelihood compute_likelihood(const Eigen::MatrixXd& design, const Eigen::VectorXd& coefficients) const;
    Fit maximise_likelihood(const Eigen::MatrixXd& design) const;

    std::vector<Index> order_;  // the subjects by descending time, so that each risk set is a prefix
    Eigen::VectorXd times_;     // this and the next two are in that order
    Eigen::VectorXd events_;
    OrthonormalBasis basis_;  // a constant, and then the covariates
    double null_log_likelihood_ = 0;
};

}  // namespace gclust

#pragma once

#include <Eigen/Core>

#include "gclust/annotate/linear_model.hpp"

namespace gclust {

/// A test among estimates that each come from one unit, such as donors' means.
struct UnitModel {
    Eigen::MatrixXd covariates;  // with a constant among them, if the estimates have a mean of their own
    Eigen::MatrixXd term;
    Eigen::VectorXd variances;  // of the estimates, if each of their samples had a variance of 1

    /// Why no estimates could be tested.
    SkipReason find_skip_reason() const;

    /// `noise` is the samples' variance within a unit. An estimate weighs the inverse of its own variance plus that
    /// between units, so one from a few cells counts for little, and none counts for much more than a usual one.
    /// `n` is the number of units, and the effect is that of a term of one column.
    Association test_estimates(const Eigen::VectorXd& estimates, double noise) const;
};

}  // namespace gclust

#include "annotate/cox_model.hpp"

#include <Eigen/Cholesky>
#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numbers>

#include "annotate/levels.hpp"

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A finite maximum takes about 5 Newton steps, and a diverging coefficient about 25 to flatten the likelihood.
constexpr int max_newton_steps = 100;
constexpr int max_step_halvings = 30;
/// Newton's method has converged once a step promises less than this gain in the log likelihood.
constexpr double min_likelihood_gain = 1e-10;
/// After convergence, the next step of a standardised coefficient is about 1e-10 at a finite maximum, and about 1 if
/// the coefficient diverges.
constexpr double max_converged_step = 1e-4;

/// The log of the two-sided p of a standard normal `z`.
double compute_log_wald_p(double z) {
    // `erfc` underflows at z = 38. From here on, the asymptotic series has a relative error under 1e-7.
    constexpr double min_asymptotic_z = 30;
    if (std::abs(z) < min_asymptotic_z) return std::log(std::erfc(std::abs(z) / std::numbers::sqrt2));
    const double square = z * z;
    return -square / 2 - std::log(square * std::numbers::pi / 2) / 2 + std::log1p((3 / square - 1) / square);
}

/// The sums over some subjects of their hazard w, of w x and of w x x'.
struct HazardSums {
    explicit HazardSums(Eigen::Index size) : first(VectorXd::Zero(size)), second(MatrixXd::Zero(size, size)) {}

    void add_subject(double hazard, const double* x) {
        total += hazard;
        for (Eigen::Index j = 0; j < first.size(); ++j) {
            first[j] += hazard * x[j];
            for (Eigen::Index i = j; i < first.size(); ++i) second(i, j) += hazard * x[j] * x[i];
        }
    }

    void scale_hazards(double factor) {
        total *= factor;
        first *= factor;
        second *= factor;
    }

    double total = 0;
    VectorXd first;
    MatrixXd second;  // the lower triangle
};

}  // namespace

struct CoxModel::Likelihood {
    double log_value;
    VectorXd gradient;
    MatrixXd information;  // the lower triangle
};

struct CoxModel::Fit {
    VectorXd coefficients;
    Likelihood likelihood;
    bool is_converged = false;
};

CoxModel::CoxModel(const VectorXd& times, const VectorXd& events, const MatrixXd& covariates)
    : order_(make_index_range(times.size())), basis_(times.size(), covariates.cols() + 1) {
    std::ranges::stable_sort(order_, std::greater(), [&](Index subject) { return times[subject]; });
    times_ = times(order_);
    events_ = events(order_);
    const double root_count = std::sqrt(static_cast<double>(times.size()));
    basis_.add_column(VectorXd::Ones(times.size()), root_count);
    for (Eigen::Index j = 0; j < covariates.cols(); ++j) basis_.add_column(covariates.col(j)(order_), root_count);
    if (find_skip_reason() != SkipReason::none) return;
    const MatrixXd design = root_count * basis_.get_columns().rightCols(basis_.get_rank() - 1).transpose();
    null_log_likelihood_ = maximise_likelihood(design).likelihood.log_value;
}

SkipReason CoxModel::find_skip_reason() const {
    if (events_.sum() < min_level_size) return SkipReason::too_few_events;
    return basis_.get_rank() + 1 < times_.size() ? SkipReason::none : SkipReason::too_few_samples;
}

CoxModel::Likelihood CoxModel::compute_likelihood(const MatrixXd& design, const VectorXd& coefficients) const {
    const Eigen::Index size = design.rows(), count = design.cols();
    const VectorXd predictors = design.transpose() * coefficients;
    Likelihood result{0, design * events_, MatrixXd::Zero(size, size)};
    HazardSums at_risk(size), tied(size);
    VectorXd mean(size);
    // Hazards are relative to the highest in the risk set, so that they neither overflow nor all underflow.
    double offset = -std::numeric_limits<double>::infinity();
    for (Eigen::Index begin = 0, end = 0; begin < count; begin = end) {
        while (end < count && times_[end] == times_[begin]) ++end;
        if (const double highest = predictors.segment(begin, end - begin).maxCoeff(); highest > offset) {
            at_risk.scale_hazards(std::exp(offset - highest));
            offset = highest;
        }
        int event_count = 0;
        tied.scale_hazards(0);
        for (Eigen::Index i = begin; i < end; ++i) {
            const double hazard = std::exp(predictors[i] - offset);
            at_risk.add_subject(hazard, design.data() + i * size);
            if (events_[i] == 0) continue;
            tied.add_subject(hazard, design.data() + i * size);
            result.log_value += predictors[i] - offset;
            ++event_count;
        }
        for (int event = 0; event < event_count; ++event) {
            const double fraction = static_cast<double>(event) / event_count;
            const double total = at_risk.total - fraction * tied.total;
            mean = (at_risk.first - fraction * tied.first) / total;
            result.log_value -= std::log(total);
            result.gradient -= mean;
            result.information +=
                (at_risk.second - fraction * tied.second) / total - mean.lazyProduct(mean.transpose());
        }
    }
    return result;
}

CoxModel::Fit CoxModel::maximise_likelihood(const MatrixXd& design) const {
    const VectorXd start = VectorXd::Zero(design.rows());
    Fit fit{start, compute_likelihood(design, start), design.rows() == 0};
    for (int iteration = 0; iteration < max_newton_steps && !fit.is_converged; ++iteration) {
        VectorXd step = fit.likelihood.information.ldlt().solve(fit.likelihood.gradient);
        fit.is_converged = step.dot(fit.likelihood.gradient) < min_likelihood_gain;
        Likelihood next = compute_likelihood(design, fit.coefficients + step);
        const double min_log_value =
            fit.likelihood.log_value - min_likelihood_gain * static_cast<double>(design.cols());
        for (int halving = 0; halving < max_step_halvings && !(next.log_value >= min_log_value); ++halving) {
            step /= 2;
            next = compute_likelihood(design, fit.coefficients + step);
        }
        fit.coefficients += step;
        fit.likelihood = std::move(next);
    }
    return fit;
}

Association CoxModel::test_scores(const VectorXd& scores) const {
    Association result{.n = static_cast<Index>(scores.size()), .skip_reason = SkipReason::constant_scores};
    // The coefficient of the scores is that of their residuals, which are better conditioned.
    VectorXd residuals = scores(order_);
    basis_.subtract_projection(residuals);
    const double norm = residuals.norm(), root_count = std::sqrt(static_cast<double>(scores.size()));
    if (!(norm > rank_tolerance * scores.norm())) return result;
    MatrixXd design = root_count * basis_.get_columns().transpose();
    design.row(0) = root_count / norm * residuals.transpose();

    const Fit fit = maximise_likelihood(design);
    const VectorXd covariances = fit.likelihood.information.ldlt().solve(VectorXd::Unit(design.rows(), 0));
    // A covariate may diverge, as that of a level without events does, and still leave this coefficient finite.
    const double next_step = covariances.dot(fit.likelihood.gradient), variance = covariances[0];
    result.skip_reason = SkipReason::separation;
    if (!fit.is_converged || !(std::abs(next_step) < max_converged_step && variance > 0) ||
        variance * rank_tolerance > 1)
        return result;
    const double coefficient = fit.coefficients[0];
    const double chi_squared = std::max(0.0, 2 * (fit.likelihood.log_value - null_log_likelihood_));
    return {result.n,
            std::copysign(std::sqrt(-std::expm1(-chi_squared / events_.sum())), coefficient),
            coefficient * root_count / norm,
            compute_log_wald_p(coefficient / std::sqrt(variance)),
            SkipReason::none,
            TestMethod::cox_wald};
}

}  // namespace gclust

#include "annotate/term_fit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A gap's own term has a squared length of 1. If the fit leaves less than the first of it, that is rounding: its level
/// is gone. Between the two, a few samples held nearly all of a covariate, and only a new fit is exact.
constexpr double zero_pivot_tolerance = 1e-14;
constexpr double min_stable_pivot = 1e-4;

/// Values less their mean. A constant gives exact zeros.
VectorXd centre_values(std::span<const double> values, const std::vector<Index>& samples) {
    VectorXd column(samples.size());
    if (samples.empty()) return column;
    for (std::size_t i = 0; i < samples.size(); ++i) column[i] = values[samples[i]] - values[samples[0]];
    return column.array() - column.mean();
}

}  // namespace

std::vector<const Trait*> collect_terms(std::span<const Trait> covariates, const Trait* trait) {
    std::vector<const Trait*> terms;
    for (const Trait& covariate : covariates) terms.push_back(&covariate);
    if (trait != nullptr) terms.push_back(trait);
    return terms;
}

TermFit::TermFit(std::vector<const Trait*> terms, std::vector<Index> samples)
    : terms_(std::move(terms)), samples_(std::move(samples)), group_(samples_.size()) {
    const auto largest = std::ranges::max_element(terms_, {}, [](const Trait* term) { return term->levels.size(); });
    const Trait* grouping = largest != terms_.end() && (*largest)->is_text() ? *largest : nullptr;
    group_size_.setZero(grouping != nullptr ? grouping->levels.size() : 1);
    for (std::size_t i = 0; i < samples_.size(); ++i) {
        if (grouping != nullptr) group_[i] = static_cast<Index>(grouping->values[samples_[i]]);
        ++group_size_[group_[i]];
    }
    basis_ = build_basis(grouping);
    rank_ = (group_size_.array() > 0).count() + basis_.get_rank();
}

void TermFit::subtract_group_means(Eigen::Ref<VectorXd> values) const {
    VectorXd means = VectorXd::Zero(group_size_.size());
    for (std::size_t i = 0; i < group_.size(); ++i) means[group_[i]] += values[i];
    means.array() /= group_size_.array();
    for (std::size_t i = 0; i < group_.size(); ++i) values[i] -= means[group_[i]];
}

void TermFit::subtract_fit(VectorXd& values) const {
    subtract_group_means(values);
    basis_.subtract_projection(values);
}

OrthonormalBasis TermFit::build_basis(const Trait* grouping) const {
    Eigen::Index column_count = 0;
    for (const Trait* term : terms_) {
        if (term != grouping) column_count += std::max<Eigen::Index>(std::ssize(term->levels), 1);
    }
    OrthonormalBasis basis(std::ssize(samples_), column_count);
    const auto add_column = [&](VectorXd column) {
        const double norm = column.norm();
        subtract_group_means(column);
        // A level that consists of whole groups, as a family does of subjects, needs no projection to be dropped.
        if (column.norm() > rank_tolerance * norm) basis.add_column(std::move(column), norm);
    };
    for (const Trait* term : terms_) {
        if (term == grouping) continue;
        if (!term->is_text()) add_column(centre_values(term->values, samples_));
        for (Index level = 0; level < term->levels.size(); ++level) {
            VectorXd column(samples_.size());
            for (std::size_t i = 0; i < samples_.size(); ++i) column[i] = term->values[samples_[i]] == level ? 1 : 0;
            add_column(std::move(column));
        }
    }
    return basis;
}

IncompleteFit::IncompleteFit(const TermFit& whole, std::span<const Index> gaps) : fit_(&whole) {
    samples_.reserve(whole.samples_.size());
    kept_.reserve(whole.samples_.size());
    for (Index i = 0; i < whole.samples_.size(); ++i) {
        if (gaps_.size() < gaps.size() && gaps[gaps_.size()] == whole.samples_[i]) {
            gaps_.push_back(i);
        } else {
            kept_.push_back(i);
            samples_.push_back(whole.samples_[i]);
        }
    }
    if (gaps_.empty()) return;
    // The multiplications of each way, roughly.
    const double gap_count = gaps_.size(), columns = whole.basis_.get_rank() + 1.0, rows = samples_.size();
    if (gap_count * gap_count * (columns + gap_count / 6) < 4 * rows * columns * columns && factorize_gaps()) return;
    refit_ = std::make_unique<TermFit>(whole.terms_, samples_);
    fit_ = refit_.get();
    kept_ = make_index_range(samples_.size());
    gaps_.clear();
    gap_rank_ = 0;
}

bool IncompleteFit::factorize_gaps() {
    const auto count = static_cast<Eigen::Index>(gaps_.size());
    const MatrixXd at_gaps = fit_->basis_.get_columns()(gaps_, Eigen::indexing::all);
    gap_factor_ = MatrixXd::Identity(count, count) - at_gaps * at_gaps.transpose();
    for (Eigen::Index j = 0; j < count; ++j) {
        const Index group = fit_->group_[gaps_[j]];
        for (Eigen::Index i = j; i < count; ++i) {
            if (fit_->group_[gaps_[i]] == group) gap_factor_(i, j) -= 1 / fit_->group_size_[group];
        }
        auto column = gap_factor_.col(j).tail(count - j);
        column -= gap_factor_.bottomLeftCorner(count - j, j) * gap_factor_.row(j).head(j).transpose();
        const double pivot = column[0];
        if (std::abs(pivot) < zero_pivot_tolerance) {
            // The gap needs no term, and an infinite diagonal gives it a coefficient of 0.
            column.setZero();
            column[0] = std::numeric_limits<double>::infinity();
        } else if (pivot < min_stable_pivot) {
            return false;
        } else {
            column /= std::sqrt(pivot);
            ++gap_rank_;
        }
    }
    return true;
}

VectorXd IncompleteFit::compute_residuals(std::span<const double> values, double relative_tolerance) const {
    const VectorXd given = centre_values(values, samples_);
    VectorXd left = VectorXd::Zero(fit_->samples_.size());
    for (std::size_t i = 0; i < kept_.size(); ++i) left[kept_[i]] = given[i];
    fit_->subtract_fit(left);
    if (gap_rank_ > 0) {
        const auto factor = gap_factor_.triangularView<Eigen::Lower>();
        const VectorXd coefficients = factor.transpose().solve(factor.solve(VectorXd(left(gaps_))));
        VectorXd correction = VectorXd::Zero(left.size());
        correction(gaps_) = coefficients;
        fit_->subtract_fit(correction);
        left -= correction;
    }
    VectorXd result = left(kept_);
    if (result.norm() <= relative_tolerance * given.norm()) result.setZero();
    return result;
}

}  // namespace gclust

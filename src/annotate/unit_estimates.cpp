#include "annotate/unit_estimates.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "gclust/stats/p_values.hpp"

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// In groups of this mean size, a covariate's coefficient is estimated precisely enough within them to be subtracted.
/// In smaller ones its error would count, so it joins the test between groups and costs degrees of freedom.
constexpr std::size_t min_large_group_size = 20;

}  // namespace

std::vector<double> get_constant_values(const Trait& trait, const GroupSummary& groups) {
    constexpr double unseen = std::numeric_limits<double>::infinity();
    std::vector<double> values(groups.groups, unseen);
    for (std::size_t i = 0; i < groups.samples.size(); ++i) {
        double& value = values[groups.group[i]];
        const double own = trait.values[groups.samples[i]];
        value = value == unseen || value == own ? own : missing;
    }
    return values;
}

std::map<double, std::size_t> count_known_values(const std::vector<double>& values) {
    std::map<double, std::size_t> counts;
    for (const double value : values) {
        if (!std::isnan(value)) ++counts[value];
    }
    return counts;
}

bool is_within_group_trait(const std::vector<double>& constant) {
    std::size_t alike = 0, commonest = 0;
    for (const auto& [value, count] : count_known_values(constant)) {
        alike += count;
        commonest = std::max(commonest, count);
    }
    const std::size_t mixed = constant.size() - alike;
    return mixed > 0 && mixed >= alike - commonest;
}

GroupSummary filter_groups(const GroupSummary& all, const std::function<bool(Index)>& is_kept) {
    std::vector<Index> kept = make_index_range(all.groups), samples, group;
    std::erase_if(kept, std::not_fn(is_kept));
    const auto dropped = static_cast<Index>(kept.size());
    const std::vector<Index> number = scatter_elements(make_index_range(kept.size()), kept, all.groups, dropped);
    for (std::size_t i = 0; i < all.samples.size(); ++i) {
        if (number[all.group[i]] == dropped) continue;
        samples.push_back(all.samples[i]);
        group.push_back(number[all.group[i]]);
    }
    return GroupSummary::make_means(std::move(samples), std::move(group));
}

GroupEstimates::GroupEstimates(GroupSummary groups, const std::vector<const Trait*>& covariates,
                               std::vector<const Trait*> within_terms) {
    const bool are_large = groups.samples.size() >= min_large_group_size * groups.groups;
    for (const Trait* covariate : covariates) {
        const bool is_within = are_large && is_within_group_trait(get_constant_values(*covariate, groups));
        (is_within ? within_terms : between_terms_).push_back(covariate);
    }
    fit_ = std::make_shared<const GroupedFit>(std::move(groups), within_terms);
    aggregate_terms();
}

void GroupEstimates::aggregate_terms() {
    const GroupSummary& summary = weights_ ? *weights_ : fit_->summary;
    within_columns_ = fit_->design.aggregate_columns(summary);
    const MatrixXd between_columns = DesignMatrix(between_terms_, summary.samples).aggregate_columns(summary);
    covariates_.resize(summary.groups, between_columns.cols() + fit_->gram.null_space.cols());
    covariates_ << between_columns, within_columns_ * fit_->gram.null_space;
    variances_ = summary.compute_variances();
}

GroupEstimates GroupEstimates::apply_weights(GroupSummary weights) const {
    GroupEstimates result = *this;
    result.weights_ = std::move(weights);
    result.aggregate_terms();
    return result;
}

GroupEstimates GroupEstimates::make_slopes(const Trait& x) const {
    GroupEstimates result = apply_weights(fit_->summary.make_slopes(x.values, fit_->design.get_first_deviation()));
    // The pooled slope is what is tested, so it stays in the estimates.
    result.within_columns_.col(0).setZero();
    result.covariates_.rightCols(fit_->gram.null_space.cols()) = result.within_columns_ * fit_->gram.null_space;
    return result;
}

std::pair<VectorXd, double> GroupEstimates::estimate_scores(std::span<const double> scores,
                                                            const GroupedFit::Row& row) const {
    const auto residual_df = static_cast<double>(fit_->get_degrees_of_freedom());
    return {(weights_ ? weights_->aggregate_values(scores) : row.means) - within_columns_ * row.coefficients,
            residual_df > 0 ? row.residual / residual_df : 0};
}

UnitContrast make_between_unit_contrast(const std::vector<Index>& groups, const GroupEstimates& estimates,
                                        const MatrixXd& term) {
    const MatrixXd& covariates = estimates.get_covariates();
    UnitContrast comparison{{MatrixXd::Ones(std::ssize(groups), covariates.cols() + 1),
                             term(groups, Eigen::indexing::all), estimates.get_variances()(groups)},
                            [groups](const VectorXd& all) -> VectorXd { return all(groups); }};
    comparison.model.covariates.rightCols(covariates.cols()) = covariates(groups, Eigen::indexing::all);
    return comparison;
}

Association combine_levels_by_simes(const std::vector<Association>& levels, Index units) {
    Association whole{.n = units, .method = TestMethod::simes};
    std::vector<double> log_p;
    for (const Association& level : levels) {
        log_p.push_back(level.log_p);
        whole.r = std::fmax(whole.r, std::abs(level.r));
    }
    for (const double log_q : adjust_benjamini_hochberg(log_p)) whole.log_p = std::fmin(whole.log_p, log_q);
    if (std::isnan(whole.log_p)) whole.skip_reason = levels.front().skip_reason;
    return whole;
}

}  // namespace gclust

#pragma once

#include <Eigen/Core>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "annotate/grouped_fit.hpp"
#include "annotate/weighted_test.hpp"

// The first stage of every test by unit: one estimate for each unit.
namespace gclust {

/// Minimum number of units in a level; with one, the level effect is confounded with that unit.
inline constexpr std::size_t min_unit_count = 2;

/// Each group's value of a trait, or NaN where it has several.
std::vector<double> get_constant_values(const Trait& trait, const GroupSummary& groups);

std::map<double, std::size_t> count_known_values(const std::vector<double>& values);

/// Whether a trait with these `constant` values varies in at least as many groups as there are groups in which it is
/// constant and differs from its most frequent value. Only those inform a test between groups.
bool is_within_group_trait(const std::vector<double>& constant);

/// The means of only some of the groups, which are renumbered in the same order.
GroupSummary filter_groups(const GroupSummary& all, const std::function<bool(Index)>& is_kept);

/// An estimate for each group, adjusted for the covariates as far as the samples within the groups allow.
class GroupEstimates {
public:
    /// The groups' means. `within_terms` are fitted within the groups whatever their size.
    GroupEstimates(GroupSummary groups, const std::vector<const Trait*>& covariates,
                   std::vector<const Trait*> within_terms = {});

    /// Another weighted sum of each group's samples, under the same fit.
    GroupEstimates apply_weights(GroupSummary weights) const;
    /// Each group's slope on `x`, which is the first of `within_terms`, for one standard deviation of it.
    GroupEstimates make_slopes(const Trait& x) const;

    /// What is still to be adjusted for among the groups.
    const Eigen::MatrixXd& get_covariates() const { return covariates_; }
    const Eigen::VectorXd& get_variances() const { return variances_; }
    const GroupedFit& get_fit() const { return *fit_; }

    /// The estimates, and the residual variance within the groups. `row` is `get_fit().fit_values(scores)`.
    std::pair<Eigen::VectorXd, double> estimate_scores(std::span<const double> scores,
                                                       const GroupedFit::Row& row) const;

private:
    void aggregate_terms();

    std::shared_ptr<const GroupedFit> fit_;
    std::vector<const Trait*> between_terms_;
    std::optional<GroupSummary> weights_;  // empty for the means
    Eigen::MatrixXd within_columns_;
    Eigen::MatrixXd covariates_;
    Eigen::VectorXd variances_;
};

/// A test of some groups' estimates, or of differences between them.
struct UnitContrast {
    UnitModel model = {};
    std::function<Eigen::VectorXd(const Eigen::VectorXd&)> apply_contrast = [](const Eigen::VectorXd& all) {
        return all;
    };
    double scale = 1;   // of the trait in the model's term
    Index level_n = 0;  // the units that have the level, in a test of one
    bool has_p = true;

    Association test_estimates(const Eigen::VectorXd& estimates, double noise) const {
        Association found = model.test_estimates(apply_contrast(estimates), noise);
        found.effect /= scale;
        if (!has_p) found.omit_p(SkipReason::rare_level);
        return found;
    }
};

/// The test of `term` among `groups`, after a constant and the covariates. `term` has a row for every group.
UnitContrast make_between_unit_contrast(const std::vector<Index>& groups, const GroupEstimates& estimates,
                                        const Eigen::MatrixXd& term);

/// Whether any level differs from the rest, by Simes' rule. Unlike an analysis of variance, it holds where units differ
/// far more in one level than in the others, as in the cell type that uses a module.
Association combine_levels_by_simes(const std::vector<Association>& levels, Index units);

}  // namespace gclust

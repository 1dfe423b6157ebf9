#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <optional>
#include <variant>

#include "annotate/term_fit.hpp"
#include "annotate/trait_plan.hpp"
#include "annotate/unit_estimates.hpp"

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

MatrixXd make_indicator_matrix(const std::vector<Index>& level, std::size_t levels) {
    MatrixXd columns = MatrixXd::Zero(std::ssize(level), static_cast<Eigen::Index>(levels));
    for (Eigen::Index i = 0; i < columns.rows(); ++i) columns(i, level[i]) = 1;
    return columns;
}

/// `whole` is a comparison of its own or, to judge the trait by its levels, the number of units.
TraitPlan make_plan(std::shared_ptr<const GroupEstimates> estimates, std::variant<UnitContrast, Index> whole,
                    std::vector<UnitContrast> levels) {
    std::vector<SkipReason> reasons;
    const auto* const own = std::get_if<UnitContrast>(&whole);
    for (const UnitContrast& comparison : own != nullptr ? std::span(own, 1) : std::span<const UnitContrast>(levels))
        reasons.push_back(comparison.model.find_skip_reason());
    if (const SkipReason least = std::ranges::min(reasons); least != SkipReason::none) return {least};
    return {SkipReason::none, [estimates = std::move(estimates), whole = std::move(whole),
                               levels = std::move(levels)](std::span<const double> scores) {
                const auto [values, noise] =
                    estimates->estimate_scores(scores, estimates->get_fit().fit_values(scores));
                ModuleTests found;
                for (const UnitContrast& level : levels) {
                    found.levels.push_back(level.test_estimates(values, noise));
                    found.level_n.push_back(level.level_n);
                }
                const auto* const comparison = std::get_if<UnitContrast>(&whole);
                found.whole = comparison != nullptr ? comparison->test_estimates(values, noise)
                                                    : combine_levels_by_simes(found.levels, std::get<Index>(whole));
                return found;
            }};
}

TraitPlan plan_numbers_between(const Trait& trait, const std::vector<const Trait*>& covariates, GroupSummary units,
                               const std::vector<double>& constant) {
    const std::map<double, std::size_t> counts = count_known_values(constant);
    if (counts.size() == 2 && std::min(counts.begin()->second, counts.rbegin()->second) < min_unit_count)
        return {SkipReason::rare_units};
    const DesignMatrix design({&trait}, units.samples);
    const MatrixXd term = design.aggregate_columns(units);
    const auto estimates = std::make_shared<const GroupEstimates>(std::move(units), covariates);
    UnitContrast whole = make_between_unit_contrast(make_index_range(constant.size()), *estimates, term);
    whole.scale = design.get_first_deviation();
    return make_plan(estimates, std::move(whole), {});
}

/// The few units that have several levels are left out.
TraitPlan plan_levels_between(const Trait& trait, const std::vector<const Trait*>& covariates,
                              const GroupSummary& units, const std::vector<double>& constant) {
    std::vector<Index> level, sizes(trait.levels.size());
    for (const double value : constant) {
        if (!std::isnan(value)) ++sizes[level.emplace_back(static_cast<Index>(value))];
    }
    if (2 * std::ranges::count(sizes, 1) > std::ssize(level) && level.size() > 2 * min_unit_count)
        return {SkipReason::own_level};
    if (std::ranges::count_if(sizes, [](Index size) { return size >= min_unit_count; }) < 2)
        return {SkipReason::rare_units};
    const auto estimates = std::make_shared<const GroupEstimates>(
        filter_groups(units, [&](Index unit) { return !std::isnan(constant[unit]); }), covariates);
    const MatrixXd columns = make_indicator_matrix(level, sizes.size());
    std::vector<UnitContrast> levels;
    for (Index one = 0; one < sizes.size(); ++one) {
        levels.push_back(make_between_unit_contrast(make_index_range(level.size()), *estimates, columns.col(one)));
        levels.back().level_n = sizes[one];
        levels.back().has_p = sizes[one] >= min_unit_count;
    }
    std::vector<Index> common = make_index_range(level.size());
    std::erase_if(common, [&](Index unit) { return sizes[level[unit]] < min_unit_count; });
    return make_plan(estimates, make_between_unit_contrast(common, *estimates, columns), std::move(levels));
}

TraitPlan plan_slopes(const Trait& trait, const std::vector<const Trait*>& covariates, GroupSummary units) {
    const VectorXd ones = VectorXd::Ones(units.groups);
    const auto estimates = std::make_shared<const GroupEstimates>(
        GroupEstimates(std::move(units), covariates, {&trait}).make_slopes(trait));
    return make_plan(estimates,
                     UnitContrast{.model = {estimates->get_covariates(), ones, estimates->get_variances()},
                                  .scale = estimates->get_fit().design.get_first_deviation()},
                     {});
}

/// In each unit that has the level, its mean less that of the unit's other samples.
UnitContrast make_one_vs_rest_contrast(Index target_level, const std::vector<Index>& unit,
                                       const std::vector<Index>& level,
                                       const std::shared_ptr<const GroupEstimates>& estimates) {
    const VectorXd& sizes = estimates->get_fit().sizes;
    std::vector<Index> own = make_index_range(level.size());
    std::erase_if(own, [&](Index group) { return level[group] != target_level; });
    // A unit's groups lie together.
    std::vector<Eigen::ArithmeticSequence<Eigen::Index, Eigen::Index>> ranges;
    VectorXd rest(std::ssize(own));
    for (Eigen::Index i = 0; i < rest.size(); ++i) {
        const auto [begin, end] = std::equal_range(unit.begin(), unit.end(), unit[own[i]]);
        ranges.emplace_back(begin - unit.begin(), end - begin);
        rest[i] = sizes(ranges.back()).sum() - sizes[own[i]];
    }
    const auto apply_contrast = [estimates, own, ranges, rest](const VectorXd& all) {
        const VectorXd sums = all.cwiseProduct(estimates->get_fit().sizes);
        VectorXd differences(rest.size());
        for (Eigen::Index i = 0; i < rest.size(); ++i)
            differences[i] = all[own[i]] - (sums(ranges[i]).sum() - sums[own[i]]) / rest[i];
        return differences;
    };
    MatrixXd covariates(rest.size(), estimates->get_covariates().cols());
    for (Eigen::Index column = 0; column < covariates.cols(); ++column)
        covariates.col(column) = apply_contrast(estimates->get_covariates().col(column));
    return {.model = {covariates, VectorXd::Ones(rest.size()), sizes(own).cwiseInverse() + rest.cwiseInverse()},
            .apply_contrast = apply_contrast,
            .level_n = static_cast<Index>(own.size())};
}

TraitPlan plan_levels_within(const Trait& trait, const std::vector<const Trait*>& covariates,
                             const GroupSummary& units) {
    const std::size_t level_count = trait.levels.size();
    std::vector<std::size_t> keys;
    keys.reserve(units.samples.size());
    for (std::size_t i = 0; i < units.samples.size(); ++i)
        keys.push_back(units.group[i] * level_count + static_cast<std::size_t>(trait.values[units.samples[i]]));
    std::vector<std::size_t> used;
    const auto estimates =
        std::make_shared<const GroupEstimates>(make_means_by_key(units.samples, keys, used), covariates);
    std::vector<Index> unit, level;
    for (const std::size_t key : used) {
        unit.push_back(key / level_count);
        level.push_back(key % level_count);
    }
    std::vector<UnitContrast> levels;
    levels.reserve(level_count);
    for (Index one = 0; one < level_count; ++one)
        levels.push_back(make_one_vs_rest_contrast(one, unit, level, estimates));
    return make_plan(estimates, static_cast<Index>(units.groups), std::move(levels));
}

}  // namespace

TraitPlan plan_by_unit(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples) {
    std::vector<std::size_t> used;
    GroupSummary units = make_means_by_level(sheet.unit.value(), samples, used);
    if (used.size() < min_unit_count) return {SkipReason::too_few_units};
    const std::vector<double> constant = get_constant_values(trait, units);
    std::vector<const Trait*> covariates = collect_terms(sheet.covariates);
    if (!is_within_group_trait(constant)) {
        return trait.is_text() ? plan_levels_between(trait, covariates, units, constant)
                               : plan_numbers_between(trait, covariates, std::move(units), constant);
    }
    units = filter_groups(units, [&](Index unit) { return std::isnan(constant[unit]); });
    // What is constant in each unit cannot bear on a difference within it.
    std::erase_if(covariates, [&](const Trait* covariate) {
        return std::ranges::none_of(get_constant_values(*covariate, units),
                                    [](double value) { return std::isnan(value); });
    });
    TraitPlan plan = trait.is_text() ? plan_levels_within(trait, covariates, units)
                                     : plan_slopes(trait, covariates, std::move(units));
    plan.is_within_units = true;
    return plan;
}

}  // namespace gclust

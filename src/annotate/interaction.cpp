#include <algorithm>
#include <cmath>
#include <memory>
#include <ranges>
#include <utility>

#include "annotate/f_test.hpp"
#include "annotate/levels.hpp"
#include "annotate/term_fit.hpp"
#include "annotate/trait_plan.hpp"
#include "annotate/unit_estimates.hpp"
#include "core/memory.hpp"

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// The columns that one part of an interaction contributes to its products: the standard scores of a number, the
/// indicator of the second of two levels (or of the one that is not the reference), or an indicator for each of more.
class FactorCoding {
public:
    FactorCoding(const Trait& part, const std::vector<Index>& samples) : part_(&part) {
        if (!part.is_text()) {
            const VectorXd values = VectorXd::Map(part.values.data(), std::ssize(part.values))(samples);
            mean_ = values[0] + (values.array() - values[0]).mean();
            const double deviation = std::sqrt((values.array() - mean_).square().mean());
            if (deviation > 0) scale_ = deviation;
            return;
        }
        levels_ = std::ranges::to<std::vector>(count_values(part, samples) | std::views::keys);
        if (levels_.size() == 2) levels_ = {part.reference == levels_[1] ? levels_[0] : levels_[1]};
    }

    const Trait& get_part() const { return *part_; }
    Eigen::Index get_column_count() const { return std::max<Eigen::Index>(std::ssize(levels_), 1); }
    /// The difference in the part that changes a column by 1.
    double get_scale() const { return scale_; }

    VectorXd make_column(Eigen::Index column) const {
        const auto values = VectorXd::Map(part_->values.data(), std::ssize(part_->values)).array();
        if (part_->is_text()) return (values == levels_[column]).cast<double>();
        return (values - mean_) / scale_;
    }

private:
    const Trait* part_;
    std::vector<double> levels_;
    double mean_ = 0;
    double scale_ = 1;
};

/// Each way to take one column of each of up to two factors.
std::vector<std::vector<Eigen::Index>> list_column_combinations(std::span<const FactorCoding> factors) {
    std::vector<std::vector<Eigen::Index>> combinations{{}};
    for (const FactorCoding& factor : factors) {
        for (const std::vector<Eigen::Index>& earlier : std::exchange(combinations, {})) {
            for (Eigen::Index column = 0; column < factor.get_column_count(); ++column)
                combinations.emplace_back(earlier).push_back(column);
        }
    }
    return combinations;
}

std::vector<FactorCoding> code_parts(const Trait& interaction, const std::vector<Index>& samples) {
    return {{interaction.parts.at(0), samples}, {interaction.parts.at(1), samples}};
}

/// The covariates, except those that are parts of the interaction.
std::vector<const Trait*> collect_other_covariates(const Trait& interaction, const SampleSheet& sheet) {
    std::vector<const Trait*> covariates = collect_terms(sheet.covariates);
    std::erase_if(covariates, [&](const Trait* covariate) {
        return std::ranges::contains(interaction.parts, covariate->name, &Trait::name);
    });
    return covariates;
}

std::span<const double> view_as_span(const VectorXd& values) {
    return {values.data(), static_cast<std::size_t>(values.size())};
}

/// The product columns of an interaction as terms.
std::vector<Trait> make_product_terms(const Trait& interaction, std::span<const FactorCoding> factors) {
    const auto combinations = list_column_combinations(factors);
    // The combined levels span the same space as the products, in one sparse term.
    if (interaction.is_text() && combinations.size() > 1)
        return {{interaction.name, interaction.values, interaction.levels}};
    require_memory(sizeof(double) * static_cast<double>(combinations.size() * interaction.values.size()),
                   "the interaction " + interaction.name, "merge some of its levels");
    std::vector<Trait> terms;
    for (const std::vector<Eigen::Index>& columns : combinations) {
        const VectorXd product = factors[0].make_column(columns[0]).cwiseProduct(factors[1].make_column(columns[1]));
        terms.push_back({interaction.name, {product.begin(), product.end()}});
    }
    return terms;
}

/// The fits of all samples with and without the product terms.
class InteractionFits {
public:
    InteractionFits(const Trait& interaction, const SampleSheet& sheet, const std::vector<Index>& samples)
        : factors_(code_parts(interaction, samples)),
          products_(make_product_terms(interaction, factors_)),
          additive_(GroupSummary::make_means(samples, std::vector<Index>(samples.size())),
                    append_additive_terms({}, interaction, sheet)),
          full_(additive_.summary, append_additive_terms(collect_terms(products_), interaction, sheet)) {}
    InteractionFits(const InteractionFits&) = delete;
    InteractionFits& operator=(const InteractionFits&) = delete;

    SkipReason find_skip_reason() const {
        if (full_.gram.rank == additive_.gram.rank) return SkipReason::confounded;
        return full_.get_degrees_of_freedom() < 1 ? SkipReason::too_few_samples : SkipReason::none;
    }

    Association test_scores(std::span<const double> scores) const {
        const GroupedFit::Row before = additive_.fit_values(scores), after = full_.fit_values(scores);
        const bool has_effect = products_.size() == 1 && !products_[0].is_text();
        const double scale = full_.design.get_first_deviation() * factors_[0].get_scale() * factors_[1].get_scale();
        return compute_f_test(static_cast<Index>(full_.summary.samples.size()),
                              {std::max(0.0, before.residual - after.residual), full_.gram.rank - additive_.gram.rank},
                              {after.residual, full_.get_degrees_of_freedom()},
                              has_effect ? after.coefficients[0] / scale : missing);
    }

private:
    static std::vector<const Trait*> append_additive_terms(std::vector<const Trait*> terms, const Trait& interaction,
                                                           const SampleSheet& sheet) {
        terms.append_range(collect_terms(interaction.parts));
        terms.append_range(collect_other_covariates(interaction, sheet));
        return terms;
    }

    std::vector<FactorCoding> factors_;
    std::vector<Trait> products_;
    GroupedFit additive_;
    GroupedFit full_;
};

/// The weights that give each unit's coefficient of the product of `columns`, after a constant and, of two, after each
/// column alone. They are 0 in a unit where it is not estimable.
GroupSummary compute_coefficient_weights(GroupSummary units, std::vector<VectorXd> columns) {
    if (columns.size() == 2) columns.emplace_back(columns[0].cwiseProduct(columns[1]));
    std::vector<std::vector<Index>> members(units.groups);
    for (Index i = 0; i < units.samples.size(); ++i) members[units.group[i]].push_back(i);
    for (const std::vector<Index>& indices : members) {
        const std::vector<Index> samples = gather_elements(units.samples, indices);
        const double root_count = std::sqrt(static_cast<double>(samples.size()));
        OrthonormalBasis basis(std::ssize(samples), std::ssize(columns) + 1);
        double norm = basis.add_column(VectorXd::Ones(std::ssize(samples)), root_count);
        for (const VectorXd& column : columns) norm = basis.add_column(column(samples), root_count);
        for (Eigen::Index i = 0; i < std::ssize(indices); ++i)
            units.weight[indices[i]] = norm > 0 ? basis.get_columns()(i, basis.get_rank() - 1) / norm : 0;
    }
    return units;
}

/// The design among units of the factors that are constant in each.
struct BetweenUnitDesign {
    BetweenUnitDesign(std::span<const FactorCoding> factors, const GroupSummary& units)
        : lower_order(MatrixXd::Ones(units.groups, factors.empty() ? 0 : 1)) {
        std::vector<MatrixXd> codes;
        for (const FactorCoding& factor : factors) {
            MatrixXd& code = codes.emplace_back(units.groups, factor.get_column_count());
            for (Eigen::Index j = 0; j < code.cols(); ++j)
                code.col(j) = units.aggregate_values(view_as_span(factor.make_column(j)));
        }
        const auto combinations = list_column_combinations(factors);
        products.setOnes(units.groups, std::ssize(combinations));
        for (Eigen::Index j = 0; j < products.cols(); ++j) {
            for (std::size_t i = 0; i < codes.size(); ++i)
                products.col(j).array() *= codes[i].col(combinations[j][i]).array();
        }
        if (codes.size() < 2) return;
        lower_order.conservativeResize(Eigen::NoChange, 1 + codes[0].cols() + codes[1].cols());
        lower_order.rightCols(lower_order.cols() - 1) << codes[0], codes[1];
    }

    MatrixXd lower_order;
    MatrixXd products;  // a constant without factors
};

/// One estimate for each unit, and its test against the design among the units that have one.
struct UnitInteractionTest {
    UnitInteractionTest(GroupEstimates unit_estimates, const BetweenUnitDesign& design)
        : estimates(std::move(unit_estimates)), units(make_index_range(design.products.rows())) {
        std::erase_if(units, [&](Index unit) { return estimates.get_variances()[unit] == 0; });
        MatrixXd covariates(design.products.rows(), design.lower_order.cols() + estimates.get_covariates().cols());
        covariates << design.lower_order, estimates.get_covariates();
        model = {covariates(units, Eigen::indexing::all), design.products(units, Eigen::indexing::all),
                 estimates.get_variances()(units)};
    }

    GroupEstimates estimates;
    std::vector<Index> units;
    UnitModel model;
};

Association test_unit_interaction(const std::vector<UnitInteractionTest>& tests, std::span<const double> scores) {
    const GroupedFit::Row row = tests.front().estimates.get_fit().fit_values(scores);
    std::vector<Association> results;
    for (const UnitInteractionTest& test : tests) {
        const auto [values, noise] = test.estimates.estimate_scores(scores, row);
        results.push_back(test.model.test_estimates(values(test.units), noise));
    }
    if (results.size() == 1) return results.front();
    return combine_levels_by_simes(results, std::ranges::max(results, {}, &Association::n).n);
}

}  // namespace

bool has_empty_combination(const Trait& interaction, const std::vector<Index>& samples) {
    const auto count_levels = [&](const Trait& trait) { return count_values(trait, samples).size(); };
    return interaction.is_text() &&
           count_levels(interaction) < count_levels(interaction.parts.at(0)) * count_levels(interaction.parts.at(1));
}

TraitPlan plan_interaction(const Trait& interaction, const SampleSheet& sheet, const std::vector<Index>& samples,
                           bool are_cells) {
    const auto fits = std::make_shared<const InteractionFits>(interaction, sheet, samples);
    if (const SkipReason reason = fits->find_skip_reason(); reason != SkipReason::none) return {reason};
    return {SkipReason::none, [fits, are_cells](std::span<const double> scores) {
                ModuleTests found{fits->test_scores(scores)};
                if (are_cells) found.whole.log_p = missing;
                return found;
            }};
}

TraitPlan plan_unit_interaction(const Trait& interaction, const SampleSheet& sheet, const std::vector<Index>& samples) {
    std::vector<std::size_t> used_units;
    GroupSummary units = make_means_by_level(sheet.unit.value(), samples, used_units);
    std::vector<FactorCoding> within, between;
    std::vector<const Trait*> within_terms;
    std::vector<bool> is_mixed(units.groups);
    double scale = 1;
    for (const FactorCoding& factor : code_parts(interaction, samples)) {
        scale *= factor.get_scale();
        const std::vector<double> constant = get_constant_values(factor.get_part(), units);
        if (is_within_group_trait(constant)) {
            within.push_back(factor);
            within_terms.push_back(&factor.get_part());
            continue;
        }
        between.push_back(factor);
        for (std::size_t unit = 0; unit < constant.size(); ++unit)
            is_mixed[unit] = is_mixed[unit] || std::isnan(constant[unit]);
    }
    units = filter_groups(units, [&](Index unit) { return !is_mixed[unit]; });
    if (std::cmp_less(units.groups, min_unit_count)) return {SkipReason::too_few_units};

    const BetweenUnitDesign design(between, units);
    // The main effects within units are subtracted first. A level's difference from the rest would otherwise depend
    // on the unit's mixture of the other levels.
    const GroupEstimates means(units, collect_other_covariates(interaction, sheet), within_terms);
    const auto combinations = list_column_combinations(within);
    require_memory(2 * sizeof(double) * static_cast<double>(combinations.size() * samples.size()),
                   "the interaction " + interaction.name, "merge some of its levels");
    const auto tests = std::make_shared<std::vector<UnitInteractionTest>>();
    SkipReason reason = SkipReason::too_few_units;
    for (const std::vector<Eigen::Index>& combination : combinations) {
        std::vector<VectorXd> columns;
        columns.reserve(within.size());
        for (std::size_t i = 0; i < within.size(); ++i) columns.push_back(within[i].make_column(combination[i]));
        tests->emplace_back(
            within.empty() ? means : means.apply_weights(compute_coefficient_weights(units, std::move(columns))),
            design);
        reason = std::min(reason, tests->back().model.find_skip_reason());
    }
    if (reason != SkipReason::none) return {reason};
    const auto test_scores = [tests, scale](std::span<const double> scores) {
        ModuleTests found{test_unit_interaction(*tests, scores)};
        found.whole.effect /= scale;
        return found;
    };
    return {SkipReason::none, test_scores, !within.empty()};
}

}  // namespace gclust

#include "gclust/annotate/traits.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <ranges>

#include "annotate/keyword_rows.hpp"
#include "annotate/levels.hpp"
#include "annotate/trait_plan.hpp"
#include "annotate/unit_estimates.hpp"
#include "core/derived_views.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"
#include "gclust/stats/p_values.hpp"

namespace gclust {
namespace {

/// More levels than this are clones or barcodes, and would give a row each for every module.
constexpr std::size_t max_level_count = 1000;

/// Reads the rows with a mean of 0 and a standard deviation of 1. A constant one is all 0.
MatrixView standardise_score_rows(const Matrix& scores) {
    std::vector<double> means(scores.get_row_count()), scales(scores.get_row_count());
    parallel_for(scores.get_row_count(), [&](std::size_t row) {
        std::vector<double> known(scores.get_row(row).begin(), scores.get_row(row).end());
        std::erase_if(known, [](double value) { return std::isnan(value); });
        if (known.empty()) return;
        const auto count = static_cast<double>(known.size());
        double sum = 0, squares = 0;
        for (const double value : known) sum += value - known[0];
        means[row] = known[0] + sum / count;
        for (const double value : known) squares += (value - means[row]) * (value - means[row]);
        scales[row] = squares > 0 ? std::sqrt((count - 1) / squares) : 0;
    });
    return transform_rows(scores, [means, scales](Index row, std::span<double> values) {
        for (double& value : values) value = (value - means[row]) * scales[row];
    });
}

/// One trait's tests in each module, unless `skip_reason` is set.
struct TraitOutcome {
    SkipReason skip_reason = SkipReason::none;
    std::vector<ModuleTests> modules = {};
    bool is_within_units = false;
};

TraitOutcome test_in_samples(const Matrix& eigengenes, const Trait& trait, std::span<const Trait> covariates) {
    if (const SkipReason skip_reason = find_module_skip_reason(trait, covariates); skip_reason != SkipReason::none)
        return {skip_reason};
    const std::vector<Index> known = find_complete_samples(eigengenes.get_column_count(), covariates, &trait);
    const std::size_t levels = trait.levels.size();
    std::vector<ModuleTests> found(eigengenes.get_row_count(), {{}, {}, std::vector<Index>(levels)});
    // A rare level would carry the test of the whole trait too, so that test goes without its samples.
    Matrix in_common_levels(eigengenes.get_row_count(), eigengenes.get_column_count(), missing);
    parallel_for(eigengenes.get_row_count(), [&](std::size_t row) {
        std::vector<Index> samples = known;
        std::erase_if(samples, [&](Index sample) { return std::isnan(eigengenes(row, sample)); });
        for (Index sample : drop_rare_levels(trait, samples)) in_common_levels(row, sample) = eigengenes(row, sample);
        if (!trait.is_text()) return;
        for (Index sample : samples) ++found[row].level_n[static_cast<Index>(trait.values[sample])];
    });
    const std::vector<Association> whole = test_association(in_common_levels, trait, covariates);
    std::vector<Association> of_levels;
    if (trait.is_text()) of_levels = test_level_associations(eigengenes, trait, covariates);
    for (std::size_t row = 0; row < found.size(); ++row) {
        found[row].whole = whole[row];
        for (std::size_t level = 0; level < levels; ++level) {
            Association& test = found[row].levels.emplace_back(of_levels[row * levels + level]);
            if (!is_comparable(found[row].level_n[level], test.n)) test.omit_p(SkipReason::rare_level);
        }
    }
    return {SkipReason::none, std::move(found)};
}

/// An r among the units' own differences says how well they agree, and is near 1 for the slightest difference between
/// thousands of cells. The r among the cells says how large it is.
TraitPlan replace_correlations(const TraitPlan& effects, TraitPlan plan) {
    if (!effects.test) return plan;
    plan.test = [test = plan.test, measure = effects.test](std::span<const double> scores) {
        ModuleTests found = test(scores);
        const ModuleTests in_cells = measure(scores);
        found.whole.r = in_cells.whole.r;
        for (std::size_t level = 0; level < found.levels.size(); ++level)
            found.levels[level].r = in_cells.levels[level].r;
        return found;
    };
    return plan;
}

TraitPlan plan_interaction_test(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples,
                                bool are_cells) {
    if (trait.parts.at(0).levels.size() + trait.parts.at(1).levels.size() + trait.levels.size() > max_level_count)
        return {SkipReason::many_levels};
    if (has_empty_combination(trait, samples)) {
        ModuleTests untested{{.n = static_cast<Index>(samples.size()), .skip_reason = SkipReason::empty_combination}};
        return {SkipReason::none, [untested](std::span<const double>) { return untested; }};
    }
    if (!sheet.unit) return plan_interaction(trait, sheet, samples, are_cells);
    TraitPlan plan = plan_unit_interaction(trait, sheet, samples);
    if (!are_cells || !plan.is_within_units || !plan.test) return plan;
    return replace_correlations(plan_interaction(trait, sheet, samples, are_cells), std::move(plan));
}

TraitPlan plan_test(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples, bool are_cells) {
    if (samples.size() < 3) return {SkipReason::too_few_samples};
    if (trait.kind == TraitKind::interaction) return plan_interaction_test(trait, sheet, samples, are_cells);
    if (trait.kind == TraitKind::survival)
        return are_cells && !sheet.unit ? TraitPlan{SkipReason::needs_unit} : plan_survival(trait, sheet, samples);
    const auto is_equal_to_first = [&](Index sample) { return trait.values[sample] == trait.values[samples[0]]; };
    if (std::ranges::all_of(samples, is_equal_to_first)) return {SkipReason::constant};
    if (trait.is_text() && is_identifier(trait, samples)) return {SkipReason::identifier};
    if (trait.levels.size() > max_level_count) return {SkipReason::many_levels};
    if (!sheet.unit) return plan_effects(trait, sheet, samples);
    TraitPlan plan = plan_by_unit(trait, sheet, samples);
    if (!are_cells || !plan.is_within_units || !plan.test) return plan;
    return replace_correlations(plan_effects(trait, sheet, samples), std::move(plan));
}

/// The standardised scores of all modules.
struct ModuleScores {
    MatrixView view;
    std::optional<Matrix> stored;  // only of independent samples, which are few
    std::vector<Index> samples;    // those with every covariate, a unit, and a score in any module
    bool are_cells;
};

ModuleScores prepare_scores(const Matrix& scores, const SampleSheet& sheet, bool are_cells) {
    ModuleScores result{
        standardise_score_rows(scores),
        {},
        find_complete_samples(scores.get_column_count(), sheet.covariates, sheet.unit ? &*sheet.unit : nullptr),
        are_cells};
    if (!sheet.unit && !are_cells) result.stored = to_matrix(result.view);
    std::erase_if(result.samples, [&](Index sample) {
        std::size_t row = 0;
        while (row < scores.get_row_count() && std::isnan(scores(row, sample))) ++row;
        return row > 0 && row == scores.get_row_count();
    });
    return result;
}

/// The modules without missing scores share one plan, and each of the others has its own.
TraitOutcome test_by_plan(const ModuleScores& scores, const Trait& trait, const SampleSheet& sheet) {
    std::vector<Index> known = scores.samples;
    std::erase_if(known, [&](Index sample) { return std::isnan(trait.values[sample]); });
    const TraitPlan shared = plan_test(trait, sheet, known, scores.are_cells);
    if (shared.skip_reason != SkipReason::none) return {shared.skip_reason};
    const auto test_module = [&](std::span<const double> values) -> ModuleTests {
        const auto is_gap = [&](Index sample) { return std::isnan(values[sample]); };
        if (std::ranges::none_of(known, is_gap)) return shared.test(values);
        std::vector<Index> samples = known;
        std::erase_if(samples, is_gap);
        const TraitPlan own = plan_test(trait, sheet, samples, scores.are_cells);
        if (own.test) return own.test(values);
        const Association untested{.skip_reason = own.skip_reason};
        const std::size_t level_count = trait.is_single_column() ? trait.levels.size() : 0;
        return {untested, std::vector(level_count, untested), std::vector<Index>(level_count)};
    };
    std::vector<ModuleTests> found(scores.view.get_row_count());
    const std::size_t chunk_size = found.size() / (4 * get_thread_count()) + 1;
    parallel_for_chunks(found.size(), chunk_size, [&](std::size_t begin, std::size_t end) {
        std::vector<double> values(scores.view.get_column_count());
        for (std::size_t row = begin; row < end; ++row) {
            scores.view.read(row, values);
            found[row] = test_module(values);
        }
    });
    return {SkipReason::none, std::move(found), shared.is_within_units};
}

/// Each module's test of `level` against `reference`.
std::vector<Association> test_contrast(const ModuleScores& scores, const Trait& trait, Index level, Index reference,
                                       const SampleSheet& sheet, bool is_within_units) {
    Trait indicator = make_indicator(trait, level);
    SampleSheet adjusted{.traits = {}, .covariates = sheet.covariates, .unit = sheet.unit};
    if (is_within_units) {
        // A unit's slope on the indicator, among its samples of these two levels, is its difference between them.
        for (auto&& [value, own_level] : std::views::zip(indicator.values, trait.values)) {
            if (own_level != level && own_level != reference) value = missing;
        }
    } else {
        // With a mean for each other level, the indicator's coefficient is the contrast, and all share one variance.
        Trait& other_levels = adjusted.covariates.emplace_back(trait);
        std::ranges::replace(other_levels.values, level, reference);
    }
    if (scores.stored) return test_association(*scores.stored, indicator, adjusted.covariates);
    const TraitOutcome outcome = test_by_plan(scores, indicator, adjusted);
    std::vector<Association> tests(scores.view.get_row_count(), {.skip_reason = outcome.skip_reason});
    std::ranges::transform(outcome.modules, tests.begin(), &ModuleTests::whole);
    return tests;
}

/// Replaces the test of each level against the rest by that against `reference`.
void apply_reference(const ModuleScores& scores, const Trait& trait, Index reference, const SampleSheet& sheet,
                     TraitOutcome& outcome) {
    for (Index level = 0; level < trait.levels.size(); ++level) {
        if (level == reference) continue;
        const auto tests = test_contrast(scores, trait, level, reference, sheet, outcome.is_within_units);
        for (auto&& [found, test] : std::views::zip(outcome.modules, tests)) {
            found.levels[level] = test;
            if (outcome.is_within_units) found.level_n[level] = test.n;
            const std::size_t min_size = sheet.unit ? min_unit_count : choose_min_level_size(found.level_n);
            if (std::min(found.level_n[level], found.level_n[reference]) < min_size)
                found.levels[level].omit_p(SkipReason::rare_level);
        }
    }
}

TraitOutcome test_trait(const ModuleScores& scores, const Trait& trait, const SampleSheet& sheet) {
    TraitOutcome outcome = scores.stored && trait.is_single_column()
                               ? test_in_samples(*scores.stored, trait, sheet.covariates)
                               : test_by_plan(scores, trait, sheet);
    if (trait.reference && outcome.skip_reason == SkipReason::none)
        apply_reference(scores, trait, *trait.reference, sheet, outcome);
    return outcome;
}

std::vector<TraitOutcome> test_each_trait(const ModuleScores& scores, const SampleSheet& sheet) {
    std::vector<TraitOutcome> outcomes(sheet.traits.size());
    const auto test_one = [&](std::size_t i) { outcomes[i] = test_trait(scores, sheet.traits[i], sheet); };
    if (scores.stored) {
        parallel_for(outcomes.size(), test_one);
    } else {
        // One trait at a time, since each plan holds several numbers for every cell.
        for (std::size_t i = 0; i < outcomes.size(); ++i) test_one(i);
    }
    return outcomes;
}

void add_q_values(std::vector<TraitTest>& rows) {
    for (const bool of_levels : {false, true}) {
        std::vector<double> log_p;
        log_p.reserve(rows.size());
        for (const TraitTest& row : rows) {
            log_p.push_back(row.level.has_value() == of_levels ? row.association.log_p : missing);
        }
        const std::vector<double> log_q = adjust_benjamini_hochberg(log_p);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (!std::isnan(log_q[i])) rows[i].log_q = log_q[i];
        }
    }
}

}  // namespace

SkipReason find_module_skip_reason(const Trait& trait, std::span<const Trait> covariates) {
    if (const SkipReason skip_reason = find_skip_reason(trait, covariates); skip_reason != SkipReason::none)
        return skip_reason;
    const std::vector<Index> common =
        drop_rare_levels(trait, find_complete_samples(trait.values.size(), covariates, &trait));
    return count_values(trait, common).size() < 2 ? SkipReason::rare_levels : SkipReason::none;
}

TraitTests test_traits(const Matrix& scores, const SampleSheet& sheet, const TraitOptions& options,
                       const ModuleGenes* genes) {
    if (sheet.unit && sheet.unit->values.size() != scores.get_column_count())
        throw UsageError("the ‹unit› needs a value for each sample");
    if (sheet.unit && !sheet.unit->is_text())
        throw DataError("the column " + sheet.unit->name + " gives no sample a label, so it cannot be the ‹unit›");
    const std::vector<TraitOutcome> outcomes = test_each_trait(prepare_scores(scores, sheet, options.are_cells), sheet);
    TraitTests result;
    for (Index trait = 0; trait < outcomes.size(); ++trait) {
        const Trait& tested = sheet.traits[trait];
        // The groups of a number are an extra test, unless a reference asked for them. Its trend comes just before.
        const bool is_reported =
            tested.kind != TraitKind::groups ||
            (tested.reference && (result.skipped.empty() || result.skipped.back().name != tested.name));
        if (outcomes[trait].skip_reason != SkipReason::none && is_reported)
            result.skipped.push_back({tested.name, outcomes[trait].skip_reason});
    }
    for (Index row = 0; row < scores.get_row_count(); ++row) {
        for (Index trait = 0; trait < outcomes.size(); ++trait) {
            if (outcomes[trait].skip_reason != SkipReason::none) continue;
            const ModuleTests& found = outcomes[trait].modules[row];
            result.rows.push_back({row + 1, trait, {}, found.whole});
            for (Index level = 0; level < found.levels.size(); ++level) {
                if (level != sheet.traits[trait].reference)
                    result.rows.push_back({row + 1, trait, level, found.levels[level], found.level_n[level]});
            }
        }
    }
    if (genes != nullptr && !sheet.unit && !options.are_cells) add_keyword_scores(result.rows, *genes, sheet, options);
    add_q_values(result.rows);
    return result;
}

TraitTests test_traits(const Profiles& profiles, const Partition& partition, const ModuleEigengenes& eigengenes,
                       const SampleSheet& sheet, const TraitOptions& options) {
    const ModuleGenes genes{profiles, partition};
    return test_traits(eigengenes.values, sheet, options, &genes);
}

}  // namespace gclust

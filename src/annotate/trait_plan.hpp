#pragma once

#include <functional>
#include <span>
#include <vector>

#include "gclust/annotate/linear_model.hpp"

namespace gclust {

/// One trait's tests in one module.
struct ModuleTests {
    Association whole;
    std::vector<Association> levels = {};
    std::vector<Index> level_n = {};
};

/// What all modules' tests of a trait share. It refers to the trait and the sheet.
struct TraitPlan {
    SkipReason skip_reason = SkipReason::none;
    std::function<ModuleTests(std::span<const double> scores)> test = {};  // empty with a `skip_reason`
    bool is_within_units = false;
};

// In each, the scores and every column of the sheet that is used are known for `samples`, and the trait varies there.

/// Tests among the sheet's units.
TraitPlan plan_by_unit(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples);

/// The effects among cells, without p.
TraitPlan plan_effects(const Trait& trait, const SampleSheet& sheet, const std::vector<Index>& samples);

/// The F test of an interaction after its two columns, ignoring any unit. If `are_cells`, it has no p.
TraitPlan plan_interaction(const Trait& interaction, const SampleSheet& sheet, const std::vector<Index>& samples,
                           bool are_cells);

/// The test of an interaction among the sheet's units.
TraitPlan plan_unit_interaction(const Trait& interaction, const SampleSheet& sheet, const std::vector<Index>& samples);

/// Cox regression on the scores of the samples, or on their means in the sheet's units.
TraitPlan plan_survival(const Trait& survival, const SampleSheet& sheet, const std::vector<Index>& samples);

/// Whether an interaction of two text columns lacks a combination of the levels that `samples` have.
bool has_empty_combination(const Trait& interaction, const std::vector<Index>& samples);

}  // namespace gclust

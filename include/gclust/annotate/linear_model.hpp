#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/matrix_view.hpp"

namespace gclust {

// Each row of a matrix is fitted by least squares, over the samples where it and every term have a value.

/// Those of `count` samples where every covariate is known, and `trait` too if there is one.
std::vector<Index> find_complete_samples(std::size_t count, std::span<const Trait> covariates,
                                         const Trait* trait = nullptr);

/// Why a trait cannot be tested, in one row or in all.
enum class SkipReason : std::uint8_t {
    none,
    constant,
    identifier,
    confounded,
    too_few_samples,
    rare_levels,
    many_levels,
    own_level,
    too_few_units,
    rare_units,
    rare_level,
    constant_scores,
    empty_combination,
    too_few_events,
    separation,
    varies_within_units,
    needs_unit,
};

enum class TestMethod { f_test, simes, cox_wald };

/// The test of one trait in one row, as R's `anova(lm(row ~ covariates + trait))`. NaN where there is none.
struct Association {
    Index n = 0;
    double r = missing;       // the partial correlation; for a text trait the multiple one, which has no sign
    double effect = missing;  // the slope; NaN for a text trait
    double log_p = missing;
    SkipReason skip_reason = SkipReason::none;  // why there is no p
    TestMethod method = TestMethod::f_test;     // the test that gave the p

    void omit_p(SkipReason reason) {
        log_p = missing;
        skip_reason = reason;
    }
};

std::vector<Association> test_association(const MatrixView& rows, const Trait& trait,
                                          std::span<const Trait> covariates);

/// The same for each level of a text trait against its others, as a trait of 1 and 0: by row, and then by level.
std::vector<Association> test_level_associations(const Matrix& rows, const Trait& trait,
                                                 std::span<const Trait> covariates);

/// Why a trait cannot be tested even in a row without missing values.
SkipReason find_skip_reason(const Trait& trait, std::span<const Trait> covariates);

/// Words that follow the trait's name in a message.
std::string_view describe_skip_reason(SkipReason reason);

/// What is left of each row after the covariates and a mean; `missing` where a covariate is.
/// Throws a DataError if the covariates would leave nothing.
Matrix regress_out_covariates(const MatrixView& rows, std::span<const Trait> covariates);

}  // namespace gclust

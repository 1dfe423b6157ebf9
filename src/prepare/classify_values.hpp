#pragma once

#include "gclust/prepare/recognise_values.hpp"
#include "prepare/value_survey.hpp"

namespace gclust {

/// The kind of the values, from how the genes' deviations depend on their means, which no change of unit alters.
/// Centred values, ratios, percentages and scores are `as_given`.
Values classify_values(const ValueSurvey& survey, std::size_t sample_count);

/// Whether amounts are integers that reach down to 0 or to single digits.
bool has_count_values(const ValueSurvey& survey);

}  // namespace gclust

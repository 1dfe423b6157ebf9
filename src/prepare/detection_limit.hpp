#pragma once

#include <optional>
#include <vector>

#include "prepare/value_survey.hpp"

namespace gclust {

/// Added to a count before its logarithm is taken, as in edgeR.
inline constexpr double prior_count = 2;

/// Each sample's lowest positive value, if that occurs repeatedly in most samples, as a count of 1 does after division
/// by the library size; otherwise empty.
std::vector<double> find_repeated_minima(const MatrixView& amounts, const ValueSurvey& survey);

/// The amount that corresponds to one read, if the table's zeros are counts of 0, as in TPM. Empty if they stand for
/// missing values, as in proteomics. `amounts` are corrected for the samples' levels, and have zeros or negative
/// values.
std::optional<double> estimate_count_unit(const MatrixView& amounts, const ValueSurvey& survey);

/// The genes, ascending, whose normalised `counts` are too low in nearly all samples to carry a correlation.
std::vector<Index> find_low_count_genes(const MatrixView& counts);

}  // namespace gclust

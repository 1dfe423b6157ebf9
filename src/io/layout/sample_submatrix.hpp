#pragma once

#include <span>
#include <vector>

#include "gclust/core/matrix_view.hpp"

// Layout detection examines a sample of a few hundred rows.
namespace gclust::io {

/// The number of evenly spaced rows used to infer whether a column is numeric or text.
inline constexpr std::size_t max_type_inference_rows = 300;

/// At most `max_count` positions, spread evenly below `count`.
std::vector<Index> select_evenly_spaced(std::size_t count, std::size_t max_count);

/// The values at these rows and columns, with a row for each column. Anything but a finite number is `missing`.
Matrix sample_submatrix(const MatrixView& values, std::span<const Index> rows, std::span<const Index> columns);

/// Replaces the values that are there by their ranks, scaled to lie between 0 and 1.
void replace_by_quantiles(std::span<double> values);

/// Without those that are missing.
std::vector<double> drop_missing_values(std::span<const double> values);

/// Of the values that are there; `missing` if none is.
double compute_observed_mean(std::span<const double> values);

}  // namespace gclust::io

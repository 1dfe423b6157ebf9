#pragma once

#include <span>
#include <vector>

#include "gclust/core/table.hpp"

// In-place transformations of a table. Each skips missing values.
namespace gclust {

enum class Centre { none, mean, median };

/// The mean of the values that are not missing; NaN if there are none. A constant gives exactly itself.
double compute_observed_mean(std::span<const double> values);

/// Each sample's sum; NaN if it has no values. Throws a DataError that names the samples whose counts are all 0.
std::vector<double> compute_library_sizes(const Table& table);

void to_counts_per_million(Table& table, std::vector<double> sizes);

/// log2(value + pseudocount), where that sum must be positive.
void apply_log2(Table& table, double pseudocount);

/// The genes that reach `min_value` in at least `samples` samples.
std::vector<Index> find_expressed_genes(const Table& table, double min_value, std::size_t samples);

void centre_samples(Table& table, Centre centre);

/// Divides each sample by its standard deviation. Throws a DataError that names the samples whose values are all equal.
void scale_samples(Table& table);

/// Replaces each missing value by its gene's mean, and returns their number. A gene without values is unchanged.
std::size_t impute_means(Table& table);

}  // namespace gclust

#pragma once

#include <limits>
#include <span>
#include <vector>

#include "gclust/core/table.hpp"

namespace gclust {

/// A value is detected if it is neither missing nor 0.
struct GeneSummary {
    std::size_t detected_count = 0;
    std::size_t zero_count = 0;
    std::size_t integer_count = 0;  // of the detected values
    /// Of the detected values. A float, so that rounding in the sum, which depends on the column order, is lost.
    float mean = 0;
    double deviation = 0;  // likewise of the detected values
    double min_positive = std::numeric_limits<double>::infinity();
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();
};

struct ValueSurvey {
    std::vector<GeneSummary> genes;
    std::vector<Index> by_abundance;  // the genes that have a detected value, by ascending mean and then by name
    GeneSummary total;                // the counts and extremes over all genes
    std::size_t missing_count = 0;
};

/// One parallel pass over the table.
ValueSurvey survey_values(const TableView& table);

/// At most `max_count` of `genes`, evenly spaced. Fewer in a table of many samples, so that a copy of them stays small.
std::vector<Index> subsample_genes(std::span<const Index> genes, std::size_t sample_count, std::size_t max_count);

}  // namespace gclust

#pragma once

#include <span>
#include <vector>

#include "prepare/value_survey.hpp"

namespace gclust {

/// With fewer genes a sample's level cannot be separated from their biology.
inline constexpr std::size_t min_genes_for_levels = 20;
/// More genes would not make the levels usefully more precise.
inline constexpr std::size_t max_genes_for_levels = 20000;

struct SampleLevels {
    /// The log2 of each sample's library size or loading, with mean 0. NaN for a sample without a reference gene.
    /// Empty if too few genes are detected in nearly all samples.
    std::vector<double> log2;
    /// The fraction of the reference genes whose slope on the levels is nearer to 1 than to 0.
    double following_fraction = 0;
    /// Whether that slope grows with a gene's noise. It does among genes that were selected for their correlation with
    /// a factor, as a module's are, whereas loading multiplies every gene alike.
    bool is_module_factor = false;

    /// Whether nearly all genes follow the levels, allowing for those whose biology opposes them.
    bool is_followed() const { return following_fraction >= 0.75; }
};

/// The profile that the majority of the genes share. A module of less than half the genes does not bias it, as it would
/// a total, a median or a trimmed mean. `survey` is of `amounts`, or of their logarithms.
SampleLevels estimate_sample_levels(const TableView& amounts, const ValueSurvey& survey,
                                    std::size_t max_genes = max_genes_for_levels);

/// The log2 of each sample's total, with mean 0, for counts too sparse for `estimate_sample_levels`.
std::vector<double> compute_log_totals(const MatrixView& counts);

/// The samples, ascending, whose signal is an outlier and at least `min_fold` times below the median sample's.
std::vector<Index> find_blank_samples(const MatrixView& amounts, const ValueSurvey& survey, double min_fold);

/// For each gene, the slope on `levels` that is left in `logs` of genes of its abundance after they were subtracted.
/// It is not 0 near a detection limit, where values are censored or imputed. `genes` are those to fit; others get 0.
std::vector<double> estimate_residual_slopes(const TableView& logs, std::span<const Index> genes,
                                             std::span<const double> levels);

}  // namespace gclust

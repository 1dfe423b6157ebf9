#include "prepare/detection_limit.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "core/vectors.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// The count from which a gene is expressed in a sample, as in edgeR.
constexpr double min_expressed_count = 10;
/// Relative. Rounding in a rescaled table must not decide about a count that equals the threshold.
constexpr double threshold_tolerance = 1e-6;
/// A gene of one tissue among ten is expressed, and one that is detected in one or two samples is not.
constexpr std::size_t samples_per_expressing_sample = 10;
constexpr std::size_t min_expressing_samples = 3;
/// Genes that are detected in at least this fraction of the samples, but not in all, lie just above the limit.
constexpr double min_near_limit_detection_rate = 0.7;
/// The variance of ln(value) that genes near the limit have in excess of abundant genes. Counting a few reads adds
/// 0.15 or more, and a mass spectrometer at most 0.06.
constexpr double min_counting_variance = 0.1;
/// Fewer ties may be due to rounding.
constexpr std::size_t min_single_count_ties = 3;
/// Enough for a precise median.
constexpr std::size_t max_inspected_genes = 1000;

/// The median over `genes` of `measure(positive values)`; 0 without genes.
template <class Measure>
double compute_gene_median(const MatrixView& amounts, std::span<const Index> genes, Measure measure) {
    std::vector<double> results, row;
    for (const Index gene : subsample_genes(genes, amounts.get_column_count(), max_inspected_genes)) {
        row.resize(amounts.get_column_count());
        amounts.read(gene, row);
        std::erase_if(row, [](double value) { return !(value > 0); });
        if (!row.empty()) results.push_back(measure(row));
    }
    return results.empty() ? 0 : compute_median(results);
}

double compute_log_variance(std::vector<double>& values) {
    for (double& value : values) value = std::log(value);
    return std::pow(standardise_vector(values), 2) / std::max(1.0, static_cast<double>(values.size()) - 1);
}

/// Whether the genes that have zeros show the noise of low counts in their other values.
bool has_counting_noise(const MatrixView& amounts, const ValueSurvey& survey) {
    std::vector<Index> complete, near_limit, sparse;
    for (const Index index : survey.by_abundance) {
        const GeneSummary& gene = survey.genes[index];
        if (gene.detected_count < min_expressing_samples) continue;
        const double rate =
            static_cast<double>(gene.detected_count) / static_cast<double>(gene.detected_count + gene.zero_count);
        (rate == 1 ? complete : rate >= min_near_limit_detection_rate ? near_limit : sparse).push_back(index);
    }
    return compute_gene_median(amounts, near_limit.empty() ? sparse : near_limit, compute_log_variance) >
           compute_gene_median(amounts, std::span(complete).subspan(complete.size() / 2), compute_log_variance) +
               min_counting_variance;
}

}  // namespace

std::vector<double> find_repeated_minima(const MatrixView& amounts, const ValueSurvey& survey) {
    std::vector<double> minima(amounts.get_column_count(), std::numeric_limits<double>::infinity()), row(minima.size());
    std::vector<std::size_t> tie_counts(minima.size());
    for (const Index gene : survey.by_abundance | std::views::take(max_inspected_genes)) {
        amounts.read(gene, row);
        for (auto [value, minimum, tie_count] : std::views::zip(row, minima, tie_counts)) {
            if (!(value > 0 && value <= minimum)) continue;
            tie_count = value == minimum ? tie_count + 1 : 1;
            minimum = value;
        }
    }
    std::vector<double> repeated;
    for (const auto [minimum, tie_count] : std::views::zip(minima, tie_counts)) {
        if (tie_count >= min_single_count_ties) repeated.push_back(minimum);
    }
    if (2 * repeated.size() <= minima.size()) return {};
    std::ranges::replace(minima, std::numeric_limits<double>::infinity(), compute_median(repeated));
    return minima;
}

std::optional<double> estimate_count_unit(const MatrixView& amounts, const ValueSurvey& survey) {
    // Negative values are measurements from which a background was subtracted. Counting noise does not show where the
    // genes' own variance is far greater, as among taxa.
    if (survey.total.min == 0 && !has_counting_noise(amounts, survey) && find_repeated_minima(amounts, survey).empty())
        return {};
    std::vector<Index> genes = survey.by_abundance;
    std::erase_if(genes, [&](Index gene) { return survey.genes[gene].min > 0; });
    const double unit = compute_gene_median(amounts, genes, std::ranges::min);
    return unit > 0 ? std::optional(unit) : std::nullopt;
}

std::vector<Index> find_low_count_genes(const MatrixView& counts) {
    const std::size_t sample_count = counts.get_column_count();
    const std::size_t rank =
        std::min(sample_count, std::max(min_expressing_samples, sample_count / samples_per_expressing_sample));
    std::vector<double> high_counts(counts.get_row_count());
    for_each_block(counts, [&](Index first, Matrix& block) {
        std::ranges::replace_if(block.values(), [](double value) { return std::isnan(value); }, 0);
        for (std::size_t row = 0; row < block.get_row_count(); ++row) {
            const std::span<double> values = block.get_row(row);
            const auto high = values.end() - static_cast<std::ptrdiff_t>(rank);
            std::ranges::nth_element(values, high);
            high_counts[first + row] = *high;
        }
    });
    // Shallow libraries keep the upper half of the detected genes.
    std::vector<double> positive = high_counts;
    std::erase_if(positive, [](double count) { return count <= 0; });
    const double threshold = positive.empty() ? 1 : std::min(min_expressed_count, compute_median(positive));
    std::vector<Index> genes = make_index_range(high_counts.size());
    std::erase_if(genes, [&](Index gene) { return high_counts[gene] >= threshold * (1 - threshold_tolerance); });
    return genes;
}

}  // namespace gclust

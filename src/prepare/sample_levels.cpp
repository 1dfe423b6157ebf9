#include "prepare/sample_levels.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>
#include <string_view>
#include <utility>

#include "core/derived_views.hpp"
#include "core/random.hpp"
#include "core/rounding.hpp"
#include "core/vectors.hpp"
#include "gclust/prepare/transform.hpp"
#include "linalg/leading_eigenvector.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// A gene that is often undetected is observed only where it is high, which would understate the differences in level.
constexpr double min_reference_detection_rate = 0.9;
/// Only a module among the leading few components of a table is large enough to bias a median.
constexpr int corrected_directions = 3;
/// Each iteration leaves about 0.7 of the distance to the mode of a normal density.
constexpr int mean_shift_iterations = 20;
/// The rank correlation of slope and noise: under 0.3 with real loading, and over 0.45 in real modules.
constexpr double min_module_slope_correlation = 0.35;
/// The robust deviation of the slopes, which is 0.2 or more in real modules.
constexpr double min_module_slope_deviation = 0.15;
/// The number of standard errors, or robust standard deviations, from which a difference is not chance.
constexpr double min_significant_z = 3.5;
/// Genes are binned by abundance for `estimate_residual_slopes`.
constexpr std::size_t min_bin_genes = 50;
constexpr std::size_t max_bin_count = 40;

/// The genes that are detected in nearly all samples, evenly spaced over their range of abundance.
std::vector<Index> select_reference_genes(const ValueSurvey& survey, std::size_t sample_count, std::size_t max_genes) {
    std::vector<Index> genes = survey.by_abundance;
    if (genes.empty()) return {};
    // Relative to the most often detected gene, since some samples may be empty.
    const std::size_t max_count = std::ranges::max(survey.genes, {}, &GeneSummary::detected_count).detected_count;
    const double min_count = std::max(2.0, min_reference_detection_rate * static_cast<double>(max_count));
    std::erase_if(genes, [&](Index index) {
        const GeneSummary& gene = survey.genes[index];
        return static_cast<double>(gene.detected_count) < min_count || are_equal_within_rounding(gene.min, gene.max);
    });
    return subsample_genes(genes, sample_count, max_genes);
}

struct RobustMoments {
    double median;
    double deviation;
};

RobustMoments compute_robust_moments(std::vector<double> values) {
    const double median = compute_median(values);
    for (double& value : values) value = std::abs(value - median);
    return {median, mad_to_deviation * compute_median(values)};
}

void centre_levels(std::vector<double>& levels) {
    const double mean = compute_observed_mean(levels);
    for (double& level : levels) level -= mean;
}

std::vector<double> compute_column_medians(const Matrix& rows) {
    std::vector<double> medians(rows.get_column_count(), missing), column;
    for (std::size_t sample = 0; sample < rows.get_column_count(); ++sample) {
        column.clear();
        for (std::size_t row = 0; row < rows.get_row_count(); ++row) {
            if (!std::isnan(rows(row, sample))) column.push_back(rows(row, sample));
        }
        if (!column.empty()) medians[sample] = compute_median(column);
    }
    return medians;
}

/// Each row minus `level`, then centred, with 0 for a missing value.
Matrix compute_level_residuals(const Matrix& logs, const std::vector<double>& level) {
    const std::vector<double> ones(level.size(), 1);
    std::vector<double> offsets = level;
    for (double& offset : offsets) offset = -offset;
    Matrix residuals = to_matrix(centre_rows(scale_columns(logs, ones, offsets)));
    std::ranges::replace_if(residuals.values(), [](double value) { return std::isnan(value); }, 0);
    return residuals;
}

/// The mode of the majority of `values`, which the others cannot move. Mean shift starts from the shortest interval
/// that holds half of them. That interval alone jumps with small changes of the data; the mode of a smooth density does
/// not.
double estimate_majority_mode(std::vector<double> values) {
    std::ranges::sort(values);
    const std::size_t span = values.size() / 2;
    const auto get_width = [&](std::size_t first) { return values[first + span] - values[first]; };
    const std::size_t shortest = std::ranges::min(std::views::iota(0UZ, values.size() - span), {}, get_width);
    const double bandwidth = get_width(shortest) / 2;
    double mode = values[shortest] + bandwidth;
    for (int iteration = 0; iteration < mean_shift_iterations && bandwidth > 0; ++iteration) {
        double shift = 0, total_weight = 0;
        for (const double value : values) {
            const double distance = (value - mode) / bandwidth, weight = std::exp(-distance * distance / 2);
            shift += weight * distance;
            total_weight += weight;
        }
        mode += bandwidth * shift / total_weight;
    }
    return mode;
}

/// Within a sample a module overlaps the other genes, and biases their median. Along its own direction it is separated
/// from them, so `level` is moved to the majority's mode there. Projects that direction out of `residuals`.
void correct_leading_direction(Matrix& residuals, std::vector<double>& level) {
    Matrix unit = residuals;
    for (std::size_t row = 0; row < unit.get_row_count(); ++row) normalise_vector(unit.get_row(row));
    const auto multiply = [&](std::span<const double> vector, std::span<double> product) {
        std::ranges::fill(product, 0);
        for (std::size_t row = 0; row < unit.get_row_count(); ++row)
            add_scaled(product, compute_dot(unit.get_row(row), vector), unit.get_row(row));
    };
    std::vector<double> start(level.size());
    Random random(1);
    std::ranges::generate(start, [&] { return random.draw_normal(); });
    const std::vector<double> direction = compute_leading_eigenvector(multiply, std::move(start)).vector;

    std::vector<double> loadings(residuals.get_row_count());
    for (std::size_t row = 0; row < residuals.get_row_count(); ++row) {
        loadings[row] = compute_dot(residuals.get_row(row), direction);
        add_scaled(residuals.get_row(row), -loadings[row], direction);
    }
    add_scaled(level, estimate_majority_mode(std::move(loadings)), direction);
}

/// Fills in how the rows of `logs` follow `levels.log2`.
void assess_levels(const Matrix& logs, SampleLevels& levels) {
    std::vector<double> direction = levels.log2;
    std::ranges::replace_if(direction, [](double value) { return std::isnan(value); }, 0);
    const double norm = normalise_vector(direction);
    const Matrix residuals = compute_level_residuals(logs, levels.log2);
    std::vector<double> projections, noise;
    for (std::size_t row = 0; row < residuals.get_row_count(); ++row) {
        const auto residual = residuals.get_row(row);
        projections.push_back(compute_dot(residual, direction));
        noise.push_back(compute_dot(residual, residual) - projections.back() * projections.back());
    }
    const auto gene_count = static_cast<double>(noise.size());
    const auto is_following = [&](double projection) { return projection > -norm / 2; };
    levels.following_fraction = static_cast<double>(std::ranges::count_if(projections, is_following)) / gene_count;
    if (compute_robust_moments(projections).deviation <= min_module_slope_deviation * norm) return;
    for (std::vector<double>* values : {&projections, &noise}) {
        replace_by_ranks(*values);
        standardise_vector(*values);
    }
    levels.is_module_factor = compute_dot(projections, noise) >
                              std::max(min_module_slope_correlation, min_significant_z / std::sqrt(gene_count));
}

}  // namespace

SampleLevels estimate_sample_levels(const TableView& amounts, const ValueSurvey& survey, std::size_t max_genes) {
    const std::vector<Index> samples = order_by_name(amounts.samples);
    std::vector<Index> reference = select_reference_genes(survey, samples.size(), max_genes);
    if (reference.size() < min_genes_for_levels) return {};
    const Matrix logs =
        to_matrix(centre_rows(apply_log2(select_columns(select_rows(amounts.values, std::move(reference)), samples))));

    SampleLevels levels{compute_column_medians(logs)};
    Matrix residuals = compute_level_residuals(logs, levels.log2);
    for (int round = 0; round < corrected_directions; ++round) correct_leading_direction(residuals, levels.log2);
    // Without those directions, no module is left that could bias a median.
    add_scaled(levels.log2, 1, compute_column_medians(residuals));
    centre_levels(levels.log2);
    assess_levels(logs, levels);
    levels.log2 = scatter_elements(levels.log2, samples, samples.size(), missing);
    return levels;
}

std::vector<double> compute_log_totals(const MatrixView& counts) {
    std::vector<double> totals(counts.get_column_count()), row(totals.size());
    for (Index gene = 0; gene < counts.get_row_count(); ++gene) {
        counts.read(gene, row);
        for (std::size_t sample = 0; sample < row.size(); ++sample) totals[sample] += row[sample] > 0 ? row[sample] : 0;
    }
    for (double& total : totals) total = total > 0 ? std::log2(total) : missing;
    centre_levels(totals);
    return totals;
}

std::vector<Index> find_blank_samples(const MatrixView& amounts, const ValueSurvey& survey, double min_fold) {
    if (survey.by_abundance.size() < min_genes_for_levels) return {};
    // A sample's signal is its total, relative to the mean amounts of the genes that are observed in it.
    std::vector<double> signals(amounts.get_column_count()), expected(signals.size()), row(signals.size());
    for (const Index gene : subsample_genes(survey.by_abundance, signals.size(), max_genes_for_levels)) {
        amounts.read(gene, row);
        for (std::size_t sample = 0; sample < row.size(); ++sample) {
            if (std::isnan(row[sample])) continue;
            signals[sample] += std::max(0.0, row[sample]);
            expected[sample] += std::abs(survey.genes[gene].mean);
        }
    }
    std::vector<Index> samples = make_index_range(signals.size());
    std::erase_if(samples, [&](Index sample) { return expected[sample] == 0; });
    for (const Index sample : samples) signals[sample] = std::log2(signals[sample] / expected[sample]);
    std::vector<double> finite = gather_elements(signals, samples);
    std::erase_if(finite, [](double signal) { return !std::isfinite(signal); });
    if (finite.empty()) return {};
    const auto [median, deviation] = compute_robust_moments(std::move(finite));
    const double threshold = median - std::max(std::log2(min_fold), min_significant_z * deviation);
    std::erase_if(samples, [&](Index sample) { return signals[sample] >= threshold; });
    return samples;
}

std::vector<double> estimate_residual_slopes(const TableView& logs, std::span<const Index> genes,
                                             std::span<const double> levels) {
    std::vector<double> slopes(logs.genes.size());
    std::vector<float> means(slopes.size());
    for_each_block(logs.values, [&](Index first, const Matrix& block) {
        for (std::size_t row = 0; row < block.get_row_count(); ++row) {
            const double mean = compute_observed_mean(block.get_row(row));
            double count = 0, sum = 0, squares = 0, products = 0;
            for (const auto [value, level] : std::views::zip(block.get_row(row), levels)) {
                if (std::isnan(value)) continue;
                ++count;
                sum += level;
                squares += level * level;
                products += level * (value - mean);
            }
            means[first + row] = static_cast<float>(mean);
            slopes[first + row] = products / (squares - sum * sum / count);
        }
    });
    std::vector<Index> order(genes.begin(), genes.end());
    std::erase_if(order, [&](Index gene) { return !std::isfinite(slopes[gene]); });
    std::ranges::sort(order, {},
                      [&](Index gene) { return std::pair(means[gene], std::string_view(logs.genes[gene])); });

    std::vector<double> fitted(slopes.size());
    const std::size_t bin_count = std::min(max_bin_count, order.size() / min_bin_genes);
    for (std::size_t bin = 0; bin < bin_count; ++bin) {
        const std::size_t begin = bin * order.size() / bin_count, end = (bin + 1) * order.size() / bin_count;
        const auto members = std::span(order).subspan(begin, end - begin);
        const auto [median, deviation] = compute_robust_moments(gather_elements(slopes, members));
        // The non-negative garrote: 0 unless significant, continuous, and nearly unbiased for large slopes.
        const double threshold = min_significant_z * deviation / std::sqrt(static_cast<double>(members.size()));
        if (std::abs(median) <= threshold) continue;
        for (const Index gene : members) fitted[gene] = median - threshold * threshold / median;
    }
    return fitted;
}

}  // namespace gclust

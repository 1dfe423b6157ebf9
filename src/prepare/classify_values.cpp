#include "prepare/classify_values.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/rounding.hpp"
#include "core/vectors.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// The slope of log(deviation) on log(mean) is 0.5 for Poisson noise, 1 for multiplicative noise, and at most 0 among
/// the abundant genes of a table of logarithms or percentages.
constexpr double min_amount_slope = 0.4;
/// The distance from `min_amount_slope`, in standard errors, at which a fitted slope is conclusive.
constexpr double min_slope_z = 2.5;
constexpr std::size_t min_slope_genes = 8;
/// The ratio of the 99th to the 75th percentile of the genes' maxima: about 1.5 for logarithms, whose noise can also
/// grow with the mean, and above this for amounts whose natural logarithms have a deviation of 0.5 or more.
constexpr double min_tail_ratio = 2.2;
/// No instrument measures 2^50, and no qPCR runs this many cycles.
constexpr double max_logarithm = 50;
/// Subtracting a background leaves negative intensities, of at most this fraction of the maximum.
constexpr double max_background_fraction = 0.01;
/// Over a narrower range a logarithm is nearly linear.
constexpr double min_fold_range = 4;
/// Proportions and genotype dosages span at most this, and logarithms of abundance more, even in base 10.
constexpr double min_log_range = 2;
/// salmon and RSEM divide ambiguous reads between genes, so only some of their counts are integers.
constexpr double min_integer_fraction = 0.25;
/// Sequencing gives counts below this, and instruments that round intensities to integers do not.
constexpr double max_smallest_count = 10;
/// A table that has zeros may be too small to show single digits as well.
constexpr double max_smallest_count_with_zeros = 100;

/// Whether the deviation grows with the mean among `genes`; empty if the fit is inconclusive.
std::optional<bool> test_multiplicative_noise(const ValueSurvey& survey, std::span<const Index> genes) {
    if (genes.size() < min_slope_genes) return {};
    std::vector<double> log_means, log_deviations;
    for (const Index gene : genes) {
        log_means.push_back(std::log(survey.genes[gene].mean));
        log_deviations.push_back(std::log(survey.genes[gene].deviation));
    }
    const double scale = standardise_vector(log_deviations) / standardise_vector(log_means);
    const double r = compute_dot(log_means, log_deviations), excess = r * scale - min_amount_slope;
    const double error = scale * std::sqrt(std::max(0.0, 1 - r * r) / static_cast<double>(genes.size() - 2));
    return std::abs(excess) > min_slope_z * error ? std::optional(excess > 0) : std::nullopt;
}

/// Whether the highest of `genes` lie far above the other abundant ones, which a logarithm would prevent.
bool has_heavy_upper_tail(const ValueSurvey& survey, std::span<const Index> genes) {
    std::vector<double> maxima;
    for (const Index gene : genes) maxima.push_back(survey.genes[gene].max);
    std::ranges::sort(maxima);
    return maxima[maxima.size() * 99 / 100] > min_tail_ratio * maxima[maxima.size() * 3 / 4];
}

/// `genes` vary, and are sorted by ascending mean.
bool is_linear_scale(const ValueSurvey& survey, std::vector<Index> genes) {
    const GeneSummary& total = survey.total;
    if (total.min < -max_background_fraction * total.max || total.max < min_fold_range * total.min_positive)
        return false;
    std::erase_if(genes, [&](Index gene) { return survey.genes[gene].mean <= 0; });
    if (genes.empty()) return false;
    const bool exceeds_logarithms = survey.genes[genes.back()].mean > max_logarithm;
    if (!exceeds_logarithms && !has_heavy_upper_tail(survey, genes)) return false;
    // The top quarter decides where it can, since log(x + 1) is linear near 0 and a percentage flattens near 100.
    return test_multiplicative_noise(survey, std::span(genes).last(genes.size() / 4))
        .or_else([&] { return test_multiplicative_noise(survey, genes); })
        .value_or(exceeds_logarithms);
}

/// Whether the genes differ in abundance as uncentred logarithms do. `genes` are sorted by ascending mean.
bool is_log_scale(const ValueSurvey& survey, std::span<const Index> genes, std::size_t sample_count) {
    const auto get_mean_quantile = [&](double fraction) -> double {
        return survey.genes[genes[static_cast<std::size_t>(fraction * static_cast<double>(genes.size()))]].mean;
    };
    if (survey.total.integer_count == survey.total.detected_count) return false;
    if (get_mean_quantile(0.99) > max_logarithm || get_mean_quantile(0.01) < -max_logarithm) return false;
    if (get_mean_quantile(0.99) - get_mean_quantile(0.01) <= min_log_range) return false;
    std::vector<double> deviations;
    for (const Index gene : genes) deviations.push_back(survey.genes[gene].deviation);
    // These quantiles are two standard deviations apart. Centred genes' means differ by their standard error only.
    const double mean_spread = (get_mean_quantile(0.84) - get_mean_quantile(0.16)) / 2;
    return mean_spread > compute_median(deviations) * std::max(0.5, 2 / std::sqrt(static_cast<double>(sample_count)));
}

}  // namespace

std::string_view get_values_name(Values values) {
    switch (values) {
        case Values::automatic:
            return "auto";
        case Values::counts:
            return "counts";
        case Values::intensities:
            return "intensities";
        case Values::logs:
            return "logs";
        case Values::cells:
            return "cells";
        case Values::as_given:
            return "as-given";
    }
    std::unreachable();
}

bool has_count_values(const ValueSurvey& survey) {
    const GeneSummary& total = survey.total;
    const double limit = total.zero_count > 0 ? max_smallest_count_with_zeros : max_smallest_count;
    const double integer_fraction =
        static_cast<double>(total.integer_count) / static_cast<double>(total.detected_count);
    return total.min >= 0 && limit > total.min_positive && integer_fraction > min_integer_fraction;
}

Values classify_values(const ValueSurvey& survey, std::size_t sample_count) {
    std::vector<Index> genes = survey.by_abundance;
    std::erase_if(genes, [&](Index index) {
        const GeneSummary& gene = survey.genes[index];
        return !std::isnormal(gene.deviation) || gene.detected_count < std::min<std::size_t>(3, sample_count) ||
               are_equal_within_rounding(gene.min, gene.max);
    });
    if (genes.empty() || std::isinf(survey.total.max - survey.total.min)) return Values::as_given;
    if (is_linear_scale(survey, genes)) return has_count_values(survey) ? Values::counts : Values::intensities;
    return is_log_scale(survey, genes, sample_count) ? Values::logs : Values::as_given;
}

}  // namespace gclust

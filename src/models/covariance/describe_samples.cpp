#include "models/covariance/describe_samples.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "models/covariance/likelihood.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// By the median |r| of the rows, which the pairs within modules hardly move.
double count_effective_samples(const PaddedFloatMatrix& unit) {
    const PaddedFloatMatrix r = multiply_matrices(unit, unit.make_transpose());
    std::vector<double> sizes;
    for (std::size_t i = 0; i < r.size(); ++i) {
        for (float value : r[i].first(i)) sizes.push_back(std::abs(value));
    }
    // The median size of a normal value. Fisher's z has the variance 1 / (n - 3), or nearer the middle 1 / (n - 2.3).
    constexpr double normal_median = 0.6745;
    const double effective = std::pow(normal_median / compute_fisher_z(compute_median(sizes), 1), 2) + 2.3;
    return std::min(effective, static_cast<double>(unit.get_width()));
}

std::size_t count_replicated(const PaddedFloatMatrix& unit) {
    // With fewer genes, samples are alike by chance; with more samples, their pairs cost too much.
    constexpr std::size_t min_gene_count = 30, max_sample_count = 2048;
    constexpr float near_identical = 0.8F;
    if (unit.size() < min_gene_count || unit.get_width() > max_sample_count) return 0;
    const PaddedFloatMatrix products = compute_cross_product(unit, unit);
    const std::vector<Index> samples = make_index_range(products.size());
    return std::ranges::count_if(samples, [&](Index a) {
        return std::ranges::any_of(samples, [&](Index b) {
            return a != b && products[a][b] > near_identical * std::sqrt(products[a][a] * products[b][b]);
        });
    });
}

double compute_min_detectable_correlation(double genes, double degrees_of_freedom) {
    const double size = std::min<double>(SampleSummary::typical_size, genes);
    const double needed =
        compute_selection_penalty(size, 0, genes, degrees_of_freedom) + min_evidence * std::numbers::ln10;
    for (int percent = 1; percent < 100; ++percent) {
        if (compute_shared_information(size, percent / 100.0, degrees_of_freedom - 1) >= needed) return percent / 100.0;
    }
    return 1;
}

}  // namespace

SampleSummary describe_samples(const SampleModel& values, const FactorModel& explained, const SampleModel& test_model) {
    PaddedFloatMatrix rest = values.unwhiten_rows(
        values.compute_residuals(explained, 0, std::min(values.get_rows().genes.size(), rows_per_block)));
    for (std::size_t row = 0; row < rest.size(); ++row) {
        std::ranges::transform(rest[row], values.get_sample_scales(), rest[row].begin(), std::divides());
        normalise(rest[row]);
    }
    return {.effective = count_effective_samples(rest),
            .independent = test_model.get_degrees_of_freedom() + 1,
            .replicated = count_replicated(rest),
            .min_correlation = compute_min_detectable_correlation(
                static_cast<double>(test_model.get_rows().genes.size()), test_model.get_degrees_of_freedom())};
}

}  // namespace gclust

#include "prepare/tmm.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "gclust/prepare/transform.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

// The shares that the method trims from each end.
constexpr double ratio_trim = 0.3;
constexpr double abundance_trim = 0.05;
/// edgeR takes two samples whose log ratios are all smaller than this for the same.
constexpr double negligible_ratio = 1e-6;

/// A sample's counts of the genes that any sample has.
std::vector<double> gather_count_column(const Matrix& counts, std::span<const Index> genes, std::size_t sample) {
    std::vector<double> column;
    column.reserve(genes.size());
    for (Index gene : genes) column.push_back(counts(gene, sample));
    return column;
}

/// The sample whose upper quartile is nearest to the mean one or, if most of those are 0, the one that has most genes.
std::size_t choose_reference_sample(const Matrix& counts, std::span<const Index> genes, std::span<const double> sizes) {
    std::vector<double> quartiles(sizes.size()), breadths(sizes.size());
    parallel_for(sizes.size(), [&](std::size_t sample) {
        std::vector<double> column = gather_count_column(counts, genes, sample);
        std::erase_if(column, [](double count) { return std::isnan(count); });
        if (column.empty()) return;
        std::ranges::sort(column);
        const double at = 0.75 * static_cast<double>(column.size() - 1);
        const auto below = static_cast<std::size_t>(at);
        quartiles[sample] =
            std::lerp(column[below], column[std::min(below + 1, column.size() - 1)], at - std::floor(at)) /
            sizes[sample];
        for (double count : column) breadths[sample] += std::sqrt(count);
    });
    std::vector<double> sorted = quartiles;
    if (compute_median(sorted) == 0) return std::ranges::max_element(breadths) - breadths.begin();
    const double mean = compute_sorted_sum(sorted) / static_cast<double>(sorted.size());
    return std::ranges::min_element(quartiles, {}, [&](double one) { return std::abs(one - mean); }) -
           quartiles.begin();
}

bool is_within_trim(double rank, std::size_t count, double trim) {
    const double lowest = std::floor(static_cast<double>(count) * trim) + 1;
    return rank >= lowest && rank <= static_cast<double>(count) + 1 - lowest;
}

struct Library {
    std::vector<double> counts;
    double size;
};

double compute_trimmed_mean_ratio(const Library& own, const Library& reference) {
    std::vector<double> ratios, abundances, variances;
    for (std::size_t gene = 0; gene < own.counts.size(); ++gene) {
        const double a = own.counts[gene], b = reference.counts[gene];
        if (!(a > 0 && b > 0)) continue;
        // Rounding decides which genes tie, so these are edgeR's formulas to the letter.
        ratios.push_back(std::log2((a / own.size) / (b / reference.size)));
        abundances.push_back((std::log2(a / own.size) + std::log2(b / reference.size)) / 2);
        variances.push_back((own.size - a) / own.size / a + (reference.size - b) / reference.size / b);
    }
    if (std::ranges::all_of(ratios, [](double ratio) { return std::abs(ratio) < negligible_ratio; })) return 0;
    std::vector<double> ranks = ratios;
    replace_by_ranks(ranks);
    replace_by_ranks(abundances);
    double sum = 0, weight = 0;
    for (std::size_t i = 0; i < ratios.size(); ++i) {
        if (!is_within_trim(ranks[i], ranks.size(), ratio_trim) ||
            !is_within_trim(abundances[i], ranks.size(), abundance_trim))
            continue;
        sum += ratios[i] / variances[i];
        weight += 1 / variances[i];
    }
    return std::isnan(sum / weight) ? 0 : sum / weight;
}

}  // namespace

std::vector<double> compute_tmm_factors(const Matrix& counts, std::span<const double> library_sizes) {
    std::vector<Index> genes = make_index_range(counts.get_row_count());
    std::erase_if(genes, [&](Index gene) {
        return std::ranges::none_of(counts.get_row(gene), [](double count) { return count > 0; });
    });
    const auto make_library = [&](std::size_t sample) {
        return Library{gather_count_column(counts, genes, sample), library_sizes[sample]};
    };
    const Library reference = make_library(choose_reference_sample(counts, genes, library_sizes));
    std::vector<double> factors(library_sizes.size());
    parallel_for(factors.size(), [&](std::size_t sample) {
        factors[sample] = compute_trimmed_mean_ratio(make_library(sample), reference);
    });
    const double mean = compute_observed_mean(factors);
    for (double& factor : factors) factor = std::exp2(factor - mean);
    return factors;
}

}  // namespace gclust

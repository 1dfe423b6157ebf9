#pragma once

#include <algorithm>
#include <boost/random/poisson_distribution.hpp>
#include <cmath>
#include <functional>
#include <vector>

#include "core/random.hpp"
#include "core/random_bits.hpp"
#include "support/tables.hpp"

// Each generator turns a table of N(0, 1) values, independent or with planted modules, into measurements.
namespace gclust::test {

inline Table map_values(Table table, const std::function<double(double)>& transform) {
    for (double& value : table.values.values()) value = transform(value);
    return table;
}

/// Replaces each sample's values by `transform(values)`, which works in place.
inline Table map_samples(const Table& table, const std::function<void(std::span<double>)>& transform) {
    Table transposed = transpose_table(table);
    for (std::size_t sample = 0; sample < table.samples.size(); ++sample) transform(transposed.values.get_row(sample));
    return transpose_table(transposed);
}

inline double sum_values(std::span<const double> values) { return std::ranges::fold_left(values, 0.0, std::plus()); }

/// (value + `pseudocount`) / the sample's total * `total`.
inline Table divide_by_totals(const Table& table, double total, double pseudocount = 0) {
    return map_samples(table, [&](std::span<double> values) {
        const double sum = sum_values(values);
        for (double& value : values) value = (value + pseudocount) / sum * total;
    });
}

/// Logarithms: a mean for each gene from `draw_mean`, noise with a deviation in [min_noise, max_noise], and a level for
/// each sample.
inline Table draw_logs(Table table, const std::function<double(Random&)>& draw_mean, double min_noise, double max_noise,
                       double level_deviation, std::uint64_t seed) {
    Random random(seed, 1);
    std::vector<double> levels(table.samples.size());
    for (double& level : levels) level = level_deviation * random.draw_normal();
    for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
        const double mean = draw_mean(random), noise = std::lerp(min_noise, max_noise, random.draw_uniform());
        for (std::size_t sample = 0; sample < levels.size(); ++sample)
            table.values(gene, sample) = mean + noise * table.values(gene, sample) + levels[sample];
    }
    return table;
}

/// Poisson counts around exp(`log_rates`), with `draw_depth` reads in each sample.
inline Table draw_reads(const Table& log_rates, const std::function<double(Random&)>& draw_depth, std::uint64_t seed) {
    Random random(seed, 2);
    RandomBits bits{random};
    const Table rates = divide_by_totals(map_values(log_rates, [](double x) { return std::exp(x); }), 1);
    return map_samples(rates, [&](std::span<double> values) {
        const double depth = draw_depth(random);
        for (double& value : values) value = boost::random::poisson_distribution<int>(value * depth)(bits);
    });
}

/// Unfiltered RNA-seq counts. With `is_tenfold`, every other library is ten times shallower.
inline Table draw_rna_counts(const Table& normal, bool is_tenfold, std::uint64_t seed) {
    const Table log_rates =
        draw_logs(normal, [](Random& random) { return 2.2 * random.draw_normal(); }, 0.15, 0.45, 0, seed);
    const double depth = 1000 * static_cast<double>(normal.genes.size());
    std::size_t sample = 0;
    const auto draw_depth = [&](Random& random) {
        return depth * std::exp((is_tenfold ? 0.2 : 0.45) * random.draw_normal()) *
               (is_tenfold && sample++ % 2 == 0 ? 0.1 : 1);
    };
    return draw_reads(log_rates, draw_depth, seed);
}

/// Counts of taxa, which vary far more than genes do.
inline Table draw_taxon_counts(const Table& normal, std::uint64_t seed) {
    return draw_reads(
        draw_logs(
            normal, [](Random& random) { return 2.5 * random.draw_normal(); }, 1.2, 1.2, 0, seed),
        [](Random& random) { return 5e4 * std::exp(0.6 * random.draw_normal()); }, seed);
}

/// log2 intensities with uneven loading, missing under a soft detection limit. Proteins that are detected in less than
/// `min_detection_rate` of the samples are dropped.
inline Table draw_protein_logs(const Table& normal, double min_detection_rate, std::uint64_t seed) {
    Random random(seed, 3);
    const Table censored =
        map_values(draw_logs(
                       normal, [](Random& means) { return 25 + 2.3 * means.draw_normal(); }, 0.25, 0.7, 0.5, seed),
                   [&](double x) { return x + 0.3 * random.draw_normal() > 23.3 ? x : missing; });
    std::vector<Index> genes = make_index_range(censored.genes.size());
    std::erase_if(genes, [&](Index gene) {
        const auto count =
            std::ranges::count_if(censored.values.get_row(gene), [](double x) { return !std::isnan(x); });
        return static_cast<double>(count) < min_detection_rate * static_cast<double>(censored.samples.size());
    });
    return select_genes(censored, genes);
}

/// Perseus's default: missing values are drawn 1.8 deviations under the sample's mean, with 0.3 of its deviation.
inline Table impute_as_perseus(const Table& logs, std::uint64_t seed) {
    Random random(seed, 4);
    return map_samples(logs, [&](std::span<double> values) {
        double count = 0, sum = 0, squares = 0;
        for (const double value : values) {
            if (std::isnan(value)) continue;
            ++count;
            sum += value;
            squares += value * value;
        }
        const double mean = sum / count, deviation = std::sqrt(squares / count - mean * mean);
        for (double& value : values) {
            if (std::isnan(value)) value = mean + deviation * (0.3 * random.draw_normal() - 1.8);
        }
    });
}

/// Methylation percentages: most sites are near 5 or 92.
inline Table draw_percentages(const Table& normal, std::uint64_t seed) {
    const auto draw_logit = [](Random& random) {
        const double state = random.draw_uniform();
        return (state < 0.4 ? -3 : state < 0.6 ? 0 : 2.5) + 0.6 * random.draw_normal();
    };
    return map_values(draw_logs(normal, draw_logit, 0.5, 0.5, 0, seed),
                      [](double logit) { return 100 / (1 + std::exp(-logit)); });
}

}  // namespace gclust::test

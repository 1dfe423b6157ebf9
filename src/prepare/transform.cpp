#include "gclust/prepare/transform.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/message_format.hpp"
#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "gclust/core/error.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// `measure(values)` for each sample that has values.
std::vector<double> measure_samples(const Table& table, const std::function<double(std::vector<double>&)>& measure) {
    std::vector<double> results(table.samples.size(), missing);
    // Neighbouring samples share a cache line, so they are gathered together.
    parallel_for_chunks(results.size(), 8, [&](std::size_t begin, std::size_t end) {
        std::vector<std::vector<double>> columns(end - begin);
        for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
            for (std::size_t sample = begin; sample < end; ++sample) {
                const double value = table.values(gene, sample);
                if (!std::isnan(value)) columns[sample - begin].push_back(value);
            }
        }
        for (std::size_t sample = begin; sample < end; ++sample) {
            if (!columns[sample - begin].empty()) results[sample] = measure(columns[sample - begin]);
        }
    });
    return results;
}

/// Replaces each value by `change(value, sample)`.
template <class Change>
void change_values(Table& table, Change change) {
    parallel_for_chunks(table.genes.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t gene = begin; gene < end; ++gene) {
            const std::span<double> row = table.values.get_row(gene);
            for (std::size_t sample = 0; sample < row.size(); ++sample) row[sample] = change(row[sample], sample);
        }
    });
}

void require_nonzero_samples(const Table& table, const std::vector<double>& measures, std::string_view meaning) {
    std::vector<std::string> names;
    for (std::size_t sample = 0; sample < measures.size(); ++sample) {
        if (measures[sample] == 0) names.push_back(table.samples[sample]);
    }
    if (names.empty()) return;
    // All of them, as a list to paste.
    throw DataError(fmt::format("{} in {}; leave {} out with ‹drop-samples› {}", meaning,
                                format_count(names.size(), "sample"), names.size() == 1 ? "it" : "them",
                                fmt::join(names, ",")));
}

void divide_samples(Table& table, const std::vector<double>& divisors) {
    change_values(table, [&](double value, std::size_t sample) { return value / divisors[sample]; });
}

}  // namespace

double compute_observed_mean(std::span<const double> values) {
    const auto first = std::ranges::find_if(values, [](double value) { return !std::isnan(value); });
    double sum = 0;
    double count = 0;
    for (double value : values) {
        if (std::isnan(value)) continue;
        sum += value - *first;
        ++count;
    }
    return count == 0 ? missing : *first + sum / count;
}

std::vector<double> compute_library_sizes(const Table& table) {
    std::vector<double> sizes = measure_samples(
        table, [](std::vector<double>& counts) { return std::accumulate(counts.begin(), counts.end(), 0.0); });
    require_nonzero_samples(table, sizes, "there are no counts");
    return sizes;
}

void to_counts_per_million(Table& table, std::vector<double> sizes) {
    for (double& size : sizes) size /= 1e6;
    divide_samples(table, sizes);
}

void apply_log2(Table& table, double pseudocount) {
    change_values(table, [&](double value, std::size_t /*sample*/) { return std::log2(value + pseudocount); });
}

std::vector<Index> find_expressed_genes(const Table& table, double min_value, std::size_t samples) {
    std::vector<Index> genes = make_index_range(table.genes.size());
    std::erase_if(genes, [&](Index gene) {
        return std::cmp_less(
            std::ranges::count_if(table.values.get_row(gene), [&](double value) { return value >= min_value; }),
            samples);
    });
    return genes;
}

void centre_samples(Table& table, Centre centre) {
    if (centre == Centre::none) return;
    const std::vector<double> centres = measure_samples(table, [&](std::vector<double>& values) {
        return centre == Centre::mean ? compute_observed_mean(values) : compute_median(values);
    });
    change_values(table, [&](double value, std::size_t sample) { return value - centres[sample]; });
}

void scale_samples(Table& table) {
    const auto compute_deviation = [](std::vector<double>& values) {
        return values.size() == 1 ? 0 : standardise_vector(values) / std::sqrt(values.size() - 1.0);
    };
    const std::vector<double> deviations = measure_samples(table, compute_deviation);
    require_nonzero_samples(table, deviations, "the values are all equal, and cannot be scaled,");
    divide_samples(table, deviations);
}

std::size_t impute_means(Table& table) {
    std::size_t filled = 0;
    for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
        const double mean = compute_observed_mean(table.values.get_row(gene));
        for (double& value : table.values.get_row(gene)) {
            if (!std::isnan(value) || std::isnan(mean)) continue;
            value = mean;
            ++filled;
        }
    }
    return filled;
}

}  // namespace gclust

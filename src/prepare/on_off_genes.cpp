#include "prepare/on_off_genes.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "core/derived_views.hpp"

namespace gclust {
namespace {

/// Sample indices, ascending.
using DetectionPattern = std::vector<Index>;

constexpr std::size_t min_group_samples = 3;
/// Up to this many rows may be isoforms of one protein.
constexpr std::size_t max_duplicate_genes = 4;
/// The family-wise error rate over the patterns.
constexpr double pattern_error_rate = 1e-3;
/// The Jaccard index from which a gene's pattern matches a group, which allows for sporadic missing values.
constexpr double min_pattern_similarity = 0.75;
/// Two channels of a multiplexed run lack the same genes: at least this many, with at most this fraction of exceptions.
constexpr double min_multiplex_missing = 10;
constexpr double max_multiplex_mismatch = 0.1;

struct DetectionPatterns {
    std::map<DetectionPattern, std::vector<Index>> candidates;  // the genes that are observed in at most half
    std::vector<DetectionPattern> sporadic;                     // the missing samples of each other incomplete gene
};

DetectionPatterns collect_patterns(const MatrixView& values) {
    DetectionPatterns patterns;
    std::vector<double> row(values.get_column_count());
    for (Index gene = 0; gene < values.get_row_count(); ++gene) {
        values.read(gene, row);
        DetectionPattern observed, absent;
        for (Index sample = 0; sample < row.size(); ++sample)
            (std::isnan(row[sample]) ? absent : observed).push_back(sample);
        if (observed.size() > absent.size()) {
            if (!absent.empty()) patterns.sporadic.push_back(std::move(absent));
        } else if (observed.size() >= min_group_samples) {
            patterns.candidates[observed].push_back(gene);
        }
    }
    return patterns;
}

/// Whether genes are missing by whole runs, as with TMT, so that a shared pattern is no evidence of biology. It tests
/// whether the sample with the median number of missing values has a twin.
bool is_multiplexed(const std::vector<DetectionPattern>& sporadic, const std::vector<double>& missing_counts) {
    std::vector<Index> order = make_index_range(missing_counts.size());
    std::ranges::stable_sort(order, {}, [&](Index sample) { return missing_counts[sample]; });
    const Index probe = order[order.size() / 2];
    if (missing_counts[probe] < min_multiplex_missing) return false;
    std::vector<double> shared(missing_counts.size());
    for (const DetectionPattern& absent : sporadic) {
        if (!std::ranges::binary_search(absent, probe)) continue;
        for (const Index sample : absent) ++shared[sample];
    }
    return std::ranges::any_of(order, [&](Index sample) {
        return sample != probe && missing_counts[sample] + missing_counts[probe] - 2 * shared[sample] <=
                                      max_multiplex_mismatch * missing_counts[probe];
    });
}

/// The number of patterns of the same size that arise by exchanging samples for ones of at least equal `sensitivity`.
/// If sensitivity alone decides detection, each is as probable as `pattern` or more.
double count_dominating_patterns(const DetectionPattern& pattern, const std::vector<double>& sensitivity) {
    std::vector<Index> order = make_index_range(sensitivity.size());
    const auto is_observed = [&](Index sample) { return std::ranges::binary_search(pattern, sample); };
    std::ranges::sort(order, {}, [&](Index sample) { return std::pair(-sensitivity[sample], is_observed(sample)); });
    // Entry k counts the ways to choose k of the samples so far, never fewer than `pattern` has among them.
    std::vector<double> counts(pattern.size() + 1);
    counts[0] = 1;
    std::size_t observed_count = 0;
    for (const Index sample : order) {
        for (std::size_t k = pattern.size(); k > 0; --k) counts[k] += counts[k - 1];
        if (is_observed(sample)) counts[observed_count++] = 0;
    }
    return counts.back();
}

/// Chernoff's bound on the log probability of at least `successes` in `trials`.
double bound_binomial_log_tail(double successes, double trials, double probability) {
    const double rate = successes / trials;
    if (rate <= probability) return 0;
    return successes * std::log(probability / rate) +
           (rate < 1 ? (trials - successes) * std::log((1 - probability) / (1 - rate)) : 0);
}

bool is_similar_pattern(const DetectionPattern& a, const DetectionPattern& b) {
    const auto shared = static_cast<double>(
        std::ranges::count_if(a, [&](Index sample) { return std::ranges::binary_search(b, sample); }));
    return shared >= min_pattern_similarity * (static_cast<double>(a.size() + b.size()) - shared);
}

}  // namespace

std::vector<Index> find_on_off_genes(const MatrixView& values, std::span<const Index> samples,
                                     std::span<const double> levels) {
    const auto [candidates, sporadic] = collect_patterns(select_columns(values, {samples.begin(), samples.end()}));
    std::vector<double> missing_counts(samples.size()), gene_counts(samples.size());
    for (const DetectionPattern& absent : sporadic) {
        for (const Index sample : absent) ++missing_counts[sample];
    }
    if (candidates.empty() || is_multiplexed(sporadic, missing_counts)) return {};
    for (const auto& [pattern, genes] : candidates) gene_counts[pattern.size()] += static_cast<double>(genes.size());
    std::vector<double> by_detection, by_level;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        by_detection.push_back(-missing_counts[i]);
        by_level.push_back(levels.empty() ? 0 : levels[samples[i]]);
    }

    const double max_log_p = std::log(pattern_error_rate / static_cast<double>(candidates.size()));
    std::vector<DetectionPattern> groups;
    for (const auto& [pattern, genes] : candidates) {
        if (genes.size() <= max_duplicate_genes) continue;
        const double max_probability = 1 / std::min(count_dominating_patterns(pattern, by_detection),
                                                    count_dominating_patterns(pattern, by_level));
        const auto gene_count = static_cast<double>(genes.size());
        if (bound_binomial_log_tail(gene_count, gene_counts[pattern.size()], max_probability) < max_log_p)
            groups.push_back(pattern);
    }
    std::vector<Index> on_off;
    for (const auto& [pattern, genes] : candidates) {
        if (std::ranges::any_of(groups, [&](const auto& group) { return is_similar_pattern(pattern, group); }))
            on_off.append_range(genes);
    }
    std::ranges::sort(on_off);
    return on_off;
}

}  // namespace gclust

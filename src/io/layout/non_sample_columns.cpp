#include "io/layout/non_sample_columns.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "io/layout/headings.hpp"
#include "io/layout/sample_submatrix.hpp"
#include "stats/ranks.hpp"

namespace gclust::io {
namespace {

constexpr std::size_t max_sampled_rows = 256;
/// Enough samples to show what is typical of them.
constexpr std::size_t max_reference_samples = 11;
/// Annotation stands before or after the samples, so that of a wide table only this many at each edge are judged.
constexpr std::size_t edge_columns = 60;
/// Fewer numbers than this can be whole, or far off, by chance.
constexpr std::size_t min_value_count = 5;
/// Values with one decimal are whole a tenth of the time.
constexpr double max_chance_integer_fraction = 0.25;
/// Samples of one kind agree on which genes are high, with a rank correlation far above this. Ratios do not.
constexpr double min_rank_correlation = 0.5;
/// Gene length reaches about half of the samples' agreement with counts, and another tissue three quarters.
constexpr double min_relative_correlation = 0.7;
/// No depth of sequencing or amount loaded moves a working sample by more than this.
constexpr double max_depth_ratio = 1000;
/// Nor does an experiment on ratios spread them this many times more, or less, than another.
constexpr double max_spread_ratio = 20;
/// Between distributions: more than normalised samples differ by, and more than most of any two overlap.
constexpr double small_distance = 0.2;
constexpr double large_distance = 0.45;

template <class Test>
double compute_fraction(std::span<const double> values, Test test) {
    return values.empty() ? 0 : static_cast<double>(std::ranges::count_if(values, test)) / values.size();
}

/// The values of one column, or of the samples together.
struct Distribution {
    std::vector<double> sorted;
    double integer_fraction = 0;  // the share of whole numbers among those that are not 0

    explicit Distribution(std::span<const double> values) : sorted(drop_missing_values(values)) {
        std::ranges::sort(sorted);
        const double nonzero = compute_fraction(sorted, [](double value) { return value != 0; });
        if (nonzero > 0)
            integer_fraction =
                compute_fraction(sorted, [](double value) { return value != 0 && value == std::floor(value); }) /
                nonzero;
    }

    double get_quantile(double share) const { return sorted[std::lround(share * (sorted.size() - 1))]; }
    double get_interdecile_range() const { return get_quantile(0.9) - get_quantile(0.1); }
    double get_magnitude() const { return std::max(std::abs(get_quantile(0.9)), std::abs(get_quantile(0.1))); }
    double get_fraction_up_to(double value) const {
        return static_cast<double>(std::ranges::upper_bound(sorted, value) - sorted.begin()) / sorted.size();
    }
    double get_fraction_below(double value) const {
        return static_cast<double>(std::ranges::lower_bound(sorted, value) - sorted.begin()) / sorted.size();
    }
    /// Kolmogorov and Smirnov's distance, less what chance gives in one column of a hundred.
    double compute_ks_distance(const Distribution& other) const {
        double most = 0;
        for (const double value : sorted) {
            most = std::max({most, get_fraction_up_to(value) - other.get_fraction_up_to(value),
                             other.get_fraction_below(value) - get_fraction_below(value)});
        }
        return most - 1.6 / std::sqrt(sorted.size());
    }
};

bool differs_by_factor(double a, double b, double factor) { return a > factor * b || b > factor * a; }

double compute_pairwise_correlation(std::span<const double> a, std::span<const double> b) {
    double n = 0, sum_a = 0, sum_b = 0, aa = 0, bb = 0, ab = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        if (std::isnan(a[i] + b[i])) continue;
        n += 1;
        sum_a += a[i];
        sum_b += b[i];
        aa += a[i] * a[i];
        bb += b[i] * b[i];
        ab += a[i] * b[i];
    }
    const double scale = (n * aa - sum_a * sum_a) * (n * bb - sum_b * sum_b);
    return scale > 0 ? (n * ab - sum_a * sum_b) / std::sqrt(scale) : 0;
}

/// How far a column's name sets it apart from the samples.
enum class NamePattern {
    unknown,  // the samples' names have no pattern, or it has relatives of its own
    unique,
};

/// What the columns that are surely samples have in common.
class ReferenceSamples {
public:
    /// `submatrix` has a row for each column, and `all` are the samples among them.
    ReferenceSamples(const Matrix& submatrix, const std::vector<Index>& all)
        : submatrix_(submatrix),
          all_(all),
          chosen_(gather_elements(all, select_evenly_spaced(all.size(), max_reference_samples))),
          sums_(submatrix.get_column_count()),
          counts_(submatrix.get_column_count()) {
        std::vector<Distribution> own;
        std::vector<std::vector<double>> quantiles;
        for (const Index column : chosen_) {
            own.emplace_back(submatrix.get_row(column));
            quantiles.push_back(compute_quantiles(column));
            for (std::size_t gene = 0; gene < sums_.size(); ++gene) {
                if (std::isnan(quantiles.back()[gene])) continue;
                sums_[gene] += quantiles.back()[gene];
                counts_[gene] += 1;
            }
        }
        // The middle sample at each quantile, so that a foreign column among the chosen ones changes nothing.
        const auto compute_median = [&](auto statistic) {
            std::vector<double> statistics_by_sample;
            statistics_by_sample.reserve(own.size());
            for (std::size_t i = 0; i < own.size(); ++i) statistics_by_sample.push_back(statistic(i));
            std::ranges::nth_element(statistics_by_sample,
                                     statistics_by_sample.begin() + statistics_by_sample.size() / 2);
            return statistics_by_sample[statistics_by_sample.size() / 2];
        };
        for (std::size_t step = 0; step <= 100; ++step)
            typical_.sorted.push_back(compute_median([&](std::size_t i) { return own[i].get_quantile(step / 100.0); }));
        typical_.integer_fraction = compute_median([&](std::size_t i) { return own[i].integer_fraction; });
        usual_distance_ =
            std::max(0.0, compute_median([&](std::size_t i) { return own[i].compute_ks_distance(typical_); }));
        reference_correlation_ =
            compute_median([&](std::size_t i) { return compute_rank_correlation(chosen_[i], quantiles[i]); });
    }

    /// Empty if it may be a sample.
    std::string_view find_rejection_reason(Index column, NamePattern name) const {
        const Distribution own(submatrix_.get_row(column));
        if (has_failed(own)) return {};
        const bool has_profile = reference_correlation_ >= min_rank_correlation;
        const double agreement = has_profile ? compute_rank_correlation(column, compute_quantiles(column)) : 0;
        const bool follows = has_profile && agreement >= min_relative_correlation * reference_correlation_;
        const bool is_odd = name == NamePattern::unique;
        const bool only_whole = own.integer_fraction == 1 && typical_.integer_fraction <= max_chance_integer_fraction;
        if (is_odd && is_sum_of_samples(column)) return "the sum or mean of the samples";
        if (typical_.integer_fraction == 1 && own.integer_fraction < 0.5 && (is_odd || !follows))
            return "non-integer values among counts";
        const auto compute_excess_distance = [&] { return own.compute_ks_distance(typical_) - usual_distance_; };
        if (only_whole && (!follows || compute_excess_distance() > small_distance))
            return "integers among non-integer values";
        if (follows) {
            // With far fewer reads, a sample would miss more genes, not fewer.
            const bool misses_none = own.sorted.front() > 0 && typical_.get_quantile(0.1) == 0 &&
                                     max_spread_ratio * own.get_magnitude() < typical_.get_magnitude();
            return is_odd && (misses_none ||
                              differs_by_factor(own.get_magnitude(), typical_.get_magnitude(), max_depth_ratio))
                       ? "a different scale"
                       : "";
        }
        if (typical_.sorted.front() >= 0 && own.get_quantile(0.2) < 0 && (is_odd || typical_.integer_fraction == 1))
            return "negative numbers among positive ones";
        if (is_shallow(own)) return {};
        if (has_different_scale(own)) return "a different scale";
        // An outlier is shifted, or noisy about the same middle.
        const bool is_shifted =
            !has_profile && !differs_by_factor(own.get_interdecile_range(), typical_.get_interdecile_range(), 2);
        const bool is_noisy =
            has_profile && 4 * agreement > reference_correlation_ &&
            4 * std::abs(own.get_quantile(0.5) - typical_.get_quantile(0.5)) < typical_.get_interdecile_range();
        if (is_shifted || is_noisy) return {};
        if (has_profile && compute_excess_distance() > (is_odd ? small_distance : large_distance))
            return "unrelated to the genes' levels";
        return is_odd && compute_excess_distance() > large_distance ? "a different range" : "";
    }

private:
    std::vector<double> compute_quantiles(Index column) const {
        std::vector<double> quantiles(submatrix_.get_row(column).begin(), submatrix_.get_row(column).end());
        replace_by_quantiles(quantiles);
        return quantiles;
    }

    /// The rank correlation with the mean of the other samples.
    double compute_rank_correlation(Index column, std::span<const double> quantiles) const {
        const bool is_chosen = std::ranges::binary_search(chosen_, column);
        std::vector<double> others(sums_.size());
        for (std::size_t gene = 0; gene < others.size(); ++gene) {
            const double own = is_chosen ? quantiles[gene] : 0;
            const double count = counts_[gene] - (is_chosen ? 1 : 0);
            others[gene] = count > 0 ? (sums_[gene] - own) / count : missing;
        }
        return compute_pairwise_correlation(quantiles, others);
    }

    /// Most genes are at 0, or at the floor that the samples have after a logarithm.
    bool has_failed(const Distribution& own) const {
        const double least = own.sorted.front();
        return own.get_quantile(0.5) == least && (least == 0 || least == typical_.sorted.front());
    }

    /// Fewer reads leave lower values, and genes with none.
    bool is_shallow(const Distribution& own) const {
        return own.sorted.front() == 0 && own.get_quantile(0.1) == 0 && own.get_magnitude() <= typical_.get_magnitude();
    }

    bool has_different_scale(const Distribution& own) const {
        if (typical_.get_interdecile_range() == 0) return false;
        // More or less material changes the level and the spread alike.
        const bool is_rescaled = own.sorted.front() > 0 && typical_.sorted.front() > 0 &&
                                 !differs_by_factor(own.get_magnitude(), typical_.get_magnitude(), max_spread_ratio) &&
                                 !differs_by_factor(own.get_interdecile_range() / own.get_magnitude(),
                                                    typical_.get_interdecile_range() / typical_.get_magnitude(), 2);
        return !is_rescaled &&
               (differs_by_factor(own.get_interdecile_range(), typical_.get_interdecile_range(), max_spread_ratio) ||
                std::abs(own.get_quantile(0.5) - typical_.get_quantile(0.5)) >
                    max_spread_ratio * typical_.get_interdecile_range());
    }

    bool is_sum_of_samples(Index column) const {
        // A real sample is never this near to the mean, as a share of the samples' range. Rounding may be.
        constexpr double nearness = 0.01;
        std::size_t varying = 0;
        std::size_t unequal = 0;
        const std::size_t genes = submatrix_.get_column_count();
        for (std::size_t gene = 0; gene < genes && 10 * unequal <= genes; ++gene) {
            std::vector<double> values;
            values.reserve(all_.size());
            for (const Index sample : all_) values.push_back(submatrix_(sample, gene));
            values = drop_missing_values(values);
            const double range = values.size() < 3 ? 0 : std::ranges::max(values) - std::ranges::min(values);
            if (range == 0) continue;
            const double mean = compute_observed_mean(values);
            const double value = submatrix_(column, gene);
            ++varying;
            unequal +=
                std::min(std::abs(value - mean), std::abs(value / values.size() - mean)) < nearness * range ? 0 : 1;
        }
        return varying >= min_value_count && 10 * unequal <= varying;
    }

    const Matrix& submatrix_;
    const std::vector<Index>& all_;
    std::vector<Index> chosen_;
    std::vector<double> sums_;
    std::vector<double> counts_;
    Distribution typical_{{}};
    double reference_correlation_ = 0;
    double usual_distance_ = 0;
};

std::vector<Index> select_edge_columns(std::span<const Index> columns) {
    std::vector<Index> kept(columns.begin(), columns.end());
    if (kept.size() > 2 * edge_columns) kept.erase(kept.begin() + edge_columns, kept.end() - edge_columns);
    return kept;
}

}  // namespace

std::vector<NonSampleColumn> find_non_sample_columns(const MatrixView& values, const std::vector<std::string>& names,
                                                     std::span<const Index> columns) {
    const std::vector<Index> candidates = select_edge_columns(columns);
    std::map<std::string, std::vector<Index>> families;
    for (Index i = 0; i < candidates.size(); ++i) families[get_name_stem(names[candidates[i]])].push_back(i);
    if (families.size() < 2 || candidates.size() < 3) return {};
    const Matrix submatrix =
        sample_submatrix(values, select_evenly_spaced(values.get_row_count(), max_sampled_rows), candidates);
    std::vector<Index> filled;
    std::vector<Index> related;
    for (auto& [stem, family] : families) {
        const bool has_shared_stem = family.size() > 1;
        std::erase_if(family,
                      [&](Index i) { return drop_missing_values(submatrix.get_row(i)).size() < min_value_count; });
        filled.insert(filled.end(), family.begin(), family.end());
        if (has_shared_stem) related.insert(related.end(), family.begin(), family.end());
    }
    if (filled.size() < 3) return {};
    // Annotation may outnumber the samples, but has no run of names such as S01, S02, S03.
    const bool names_have_pattern = related.size() >= 3 || 2 * related.size() >= filled.size();
    std::vector<Index>& chosen = names_have_pattern ? related : filled;
    std::ranges::sort(chosen);
    const ReferenceSamples samples(submatrix, chosen);
    const bool pattern_is_the_rule = names_have_pattern && 2 * related.size() >= filled.size();
    // A p-value or a mean may have just the numbers that a sample has. Fold changes may also be all that there is.
    const auto is_statistic = [&](Index i) { return is_statistic_name(names[candidates[i]]); };
    const bool few_statistics =
        2 * static_cast<std::size_t>(std::ranges::count_if(filled, is_statistic)) < filled.size();

    std::vector<NonSampleColumn> non_samples;
    for (const auto& [stem, family] : families) {
        if (2 * family.size() > chosen.size() || family.empty()) continue;
        const NamePattern name = pattern_is_the_rule && family.size() == 1 ? NamePattern::unique : NamePattern::unknown;
        std::vector<NonSampleColumn> members;
        for (const Index i : family) {
            const std::string_view reason =
                few_statistics && is_statistic(i) ? "named as a statistic" : samples.find_rejection_reason(i, name);
            if (reason.empty()) break;
            members.push_back({candidates[i], reason});
        }
        // One sample among them shows that all of that name are samples.
        if (members.size() == family.size()) non_samples.insert(non_samples.end(), members.begin(), members.end());
    }
    std::ranges::sort(non_samples, {}, &NonSampleColumn::column);
    return non_samples;
}

std::vector<NonSampleColumn> find_design_columns(const TableView& table) {
    const std::vector<Index> candidates = select_edge_columns(make_index_range(table.samples.size()));
    const Matrix submatrix =
        sample_submatrix(table.values, select_evenly_spaced(table.genes.size(), max_sampled_rows), candidates);
    std::map<std::string, std::size_t> stem_counts;
    std::vector<Distribution> columns;
    std::vector<double> integer_fraction;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        ++stem_counts[get_name_stem(table.samples[candidates[i]])];
        integer_fraction.push_back(columns.emplace_back(submatrix.get_row(i)).integer_fraction);
    }
    if (integer_fraction.empty() || compute_median(integer_fraction) > max_chance_integer_fraction) return {};
    const auto is_group_code = [&](std::size_t i) {
        // A gene that is seldom seen has a few whole counts among its zeros.
        const std::vector<double>& values = columns[i].sorted;
        return columns[i].integer_fraction == 1 && values.size() >= min_value_count &&
               values[values.size() * 2 / 3] != 0 && stem_counts[get_name_stem(table.samples[candidates[i]])] == 1;
    };
    std::size_t first = 0;
    std::size_t end = candidates.size();
    while (first < end && is_group_code(first)) ++first;
    while (first < end && is_group_code(end - 1)) --end;
    std::vector<NonSampleColumn> design;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        if (i < first || i >= end) design.push_back({candidates[i], "integers among non-integer values"});
    }
    return design;
}

}  // namespace gclust::io

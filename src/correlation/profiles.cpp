#include "gclust/correlation/profiles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <variant>

#include "core/derived_views.hpp"
#include "core/memory.hpp"
#include "core/rounding.hpp"
#include "core/vectors.hpp"
#include "gclust/core/error.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// The table's doubles, and the floats that the engine packs.
constexpr double bytes_per_value = 12;

/// Tukey's biweight is 0 from this many median absolute deviations on, as in WGCNA.
constexpr double biweight_cutoff = 9;

double apply_biweight(double distance) {
    const double root_weight = std::max(0.0, 1 - distance * distance);
    return distance * root_weight * root_weight;
}

/// What turns a gene's values into its unit vector. The default gives zeros.
struct Scaling {
    double origin = 0;  // one of the values or their median, so that a large offset costs no precision
    double scale = 0;
    double shift = 0;
    double biweight_scale = 0;  // 0 unless the values are weighted

    void apply(std::span<double> values) const {
        const Scaling own = *this;
        if (biweight_scale == 0) {
            for (double& value : values) value = (value - own.origin) * own.scale + own.shift;
        } else {
            for (double& value : values) value = apply_biweight((value - own.origin) * own.scale) * own.biweight_scale;
        }
    }
};

/// Overwrites `values`.
Scaling fit_standard_scaling(std::span<double> values) {
    const double origin = values[0], length = standardise_vector(values);
    return {origin, 1 / length, values[0]};
}

/// Tukey's biweight around the median, unless the median absolute deviation is 0. Overwrites `values`.
std::optional<Scaling> fit_biweight_scaling(std::span<double> values) {
    const double centre = compute_median(values);
    for (double& value : values) value = std::abs(value - centre);
    const double scale = 1 / (biweight_cutoff * compute_median(values));
    if (std::isinf(scale)) return {};
    for (double& value : values) value = apply_biweight(value * scale);
    return Scaling{centre, scale, 0, 1 / normalise_vector(values)};
}

std::vector<Index> find_nonempty_samples(const TableView& table) {
    std::vector<Index> empty = make_index_range(table.values.get_column_count());
    std::vector<double> row(empty.size());
    for (Index gene = 0; gene < table.values.get_row_count() && !empty.empty(); ++gene) {
        table.values.read(gene, row);
        std::erase_if(empty, [&](Index sample) { return !std::isnan(row[sample]); });
    }
    std::vector<Index> samples = order_by_name(table.samples);
    std::erase_if(samples, [&](Index sample) { return std::ranges::binary_search(empty, sample); });
    return samples;
}

/// `values` is not empty. Nearly always its first two elements decide.
bool is_flat(std::span<const double> values) {
    return std::ranges::all_of(values, [&](double value) { return are_equal_within_rounding(value, values[0]); });
}

/// Moves the observed values to the front and returns them. Appends the missing columns to `gaps`.
std::span<double> compact_observed_values(std::span<double> row, std::vector<Index>& gaps) {
    // A sum of squares is NaN only if a value is.
    if (!std::isnan(compute_dot(row, row))) return row;
    std::size_t count = 0;
    for (Index column = 0; column < row.size(); ++column) {
        if (std::isnan(row[column])) {
            gaps.push_back(column);
        } else {
            row[count++] = row[column];
        }
    }
    return row.first(count);
}

/// Every gene's ranks, doubled so that tied ranks are integers. They are too slow to recompute on each read.
class RankStore {
public:
    RankStore(std::size_t genes, std::size_t samples) : genes_(genes), samples_(samples) {
        if (2 * samples <= std::numeric_limits<std::uint16_t>::max()) {
            ranks_ = std::vector<std::uint16_t>(genes * samples);
        } else {
            ranks_ = std::vector<std::uint32_t>(genes * samples);
        }
    }

    /// Replaces the values that a gene has by their doubled ranks, and keeps those.
    void store_ranks(Index gene, std::span<double> values, std::span<const Index> gaps) {
        replace_by_ranks(values);
        for (double& value : values) value *= 2;
        const auto copy_ranks = [&]<class Rank>(std::vector<Rank>& ranks) {
            for (std::size_t column = 0, passed = 0; column < samples_; ++column) {
                if (passed < gaps.size() && gaps[passed] == column) {
                    ++passed;
                } else {
                    ranks[gene * samples_ + column] = static_cast<Rank>(values[column - passed]);
                }
            }
        };
        std::visit(copy_ranks, ranks_);
    }

    MatrixView make_view() && {
        const auto make_rank_view = [&](auto& kept) -> MatrixView {
            return {
                genes_, samples_,
                [ranks = std::move(kept), samples = samples_](std::span<const Index> genes, std::span<double> block) {
                    for (std::size_t i = 0; i < genes.size(); ++i) {
                        std::copy_n(&ranks[genes[i] * samples], samples, &block[i * samples]);
                    }
                }};
        };
        return std::visit(make_rank_view, ranks_);
    }

private:
    std::size_t genes_;
    std::size_t samples_;
    std::variant<std::vector<std::uint16_t>, std::vector<std::uint32_t>> ranks_;
};

/// One pass over a table, which finds what each gene needs.
class Profiler {
public:
    Profiler(const TableView& table, Method method) : names_(table.genes), method_(method), scalings_(names_.size()) {
        profiles_.samples = find_nonempty_samples(table);
        profiles_.deviation.assign(names_.size(), missing);
        profiles_.exclusion.assign(names_.size(), Exclusion::none);
        values_ = select_columns(table.values, profiles_.samples);
        if (method == Method::spearman || method == Method::kendall)
            ranks_.emplace(values_.get_row_count(), values_.get_column_count());
    }

    Profiles build_profiles() && {
        std::vector<Index> gap_counts(names_.size());
        std::vector<std::vector<Index>> gaps_by_block(names_.size() / get_block_row_count(values_) + 1);
        for_each_block(values_, [&](Index first, Matrix& block) {
            std::vector<Index>& gaps = gaps_by_block[first / get_block_row_count(values_)];
            std::vector<double> scratch;
            for (Index i = 0; i < block.get_row_count(); ++i) {
                const std::span<double> values = compact_observed_values(block.get_row(i), gaps);
                gap_counts[first + i] = static_cast<Index>(block.get_column_count() - values.size());
                measure_gene(first + i, values, std::span(gaps).last(gap_counts[first + i]), scratch);
            }
        });
        std::vector<Index> columns;
        for (const auto& gaps : gaps_by_block) columns.insert(columns.end(), gaps.begin(), gaps.end());
        profiles_.gaps = MissingIndices(gap_counts, std::move(columns));

        profiles_.usable = order_by_name(names_);
        std::erase_if(profiles_.usable, [&](Index gene) { return profiles_.exclusion[gene] != Exclusion::none; });
        if (method_ == Method::bicor) {
            profiles_.bicor_fallbacks =
                std::ranges::count(profiles_.usable, 0, [&](Index gene) { return scalings_[gene].biweight_scale; });
        }
        auto to_unit = [scalings = std::move(scalings_), gaps = profiles_.gaps](Index gene, std::span<double> row) {
            scalings[gene].apply(row);
            for (Index gap : gaps[gene]) row[gap] = 0;
        };
        // NOLINTNEXTLINE(performance-move-const-arg): `make_view` takes an rvalue
        const MatrixView values = ranks_ ? std::move(*ranks_).make_view() : values_;
        profiles_.replace_vectors(transform_rows(values, std::move(to_unit)));
        return std::move(profiles_);
    }

private:
    void measure_gene(Index gene, std::span<double> values, std::span<const Index> gaps, std::vector<double>& scratch) {
        const auto is_infinite = [](double value) { return std::isinf(value); };
        if (std::isinf(compute_dot(values, values)) && std::ranges::any_of(values, is_infinite)) {
            throw DataError(fmt::format("{} has an infinite value; make it a missing one", names_[gene]));
        }
        const bool too_few = values.size() < profiles_.get_min_shared_samples();
        if (too_few || is_flat(values)) {
            profiles_.exclusion[gene] = too_few ? Exclusion::too_few_values : Exclusion::flat;
            return;
        }
        if (method_ != Method::pearson) scratch.assign(values.begin(), values.end());
        Scaling& scaling = scalings_[gene] = fit_standard_scaling(values);
        profiles_.deviation[gene] = 1 / (scaling.scale * std::sqrt(static_cast<double>(values.size()) - 1));
        if (ranks_) {
            ranks_->store_ranks(gene, scratch, gaps);
            scaling = fit_standard_scaling(scratch);
        } else if (method_ == Method::bicor) {
            scaling = fit_biweight_scaling(scratch).value_or(scaling);
        }
    }

    const std::vector<std::string>& names_;
    Method method_;
    std::vector<Scaling> scalings_;
    MatrixView values_;
    std::optional<RankStore> ranks_;
    Profiles profiles_;
};

}  // namespace

std::string_view describe_exclusion(Exclusion exclusion) {
    if (exclusion == Exclusion::none) return "";
    return exclusion == Exclusion::flat ? "flat" : "too few values";
}

MissingIndices::MissingIndices(std::span<const Index> counts, std::vector<Index> columns) {
    if (columns.empty()) return;
    std::vector<std::size_t> starts(counts.size() + 1);
    for (std::size_t gene = 0; gene < counts.size(); ++gene) starts[gene + 1] = starts[gene] + counts[gene];
    lists_ = std::make_shared<const Lists>(Lists{std::move(starts), std::move(columns)});
}

std::size_t Profiles::get_min_shared_samples() const { return std::max<std::size_t>(3, (samples.size() + 1) / 2); }

Profiles make_profiles(const TableView& table, Method method) {
    require_memory(
        bytes_per_value * static_cast<double>(table.values.get_row_count() * table.values.get_column_count()),
        "correlating this table", "use fewer genes or samples");
    return Profiler(table, method).build_profiles();
}

}  // namespace gclust

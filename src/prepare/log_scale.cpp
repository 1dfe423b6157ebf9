#include "prepare/log_scale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <ranges>
#include <set>
#include <utility>

#include "core/derived_views.hpp"
#include "core/rounding.hpp"
#include "gclust/core/error.hpp"
#include "models/cells/recognise_cells.hpp"
#include "prepare/classify_values.hpp"
#include "prepare/detection_limit.hpp"
#include "prepare/invert_logarithms.hpp"
#include "prepare/on_off_genes.hpp"
#include "prepare/sample_levels.hpp"

namespace gclust {
namespace {

/// Six decimals lose nothing that was measured, and keep written tables short.
constexpr double steps_per_unit = 1e6;
/// How far below the median sample a blank lies. Isotopic impurities give an empty channel a few percent of the signal,
/// whereas a library of that depth is still informative.
constexpr double min_blank_intensity_fold = 20;
constexpr double min_blank_count_fold = 100;
/// With fewer genes, logarithms that differ in loading cannot be told from one module.
constexpr std::size_t min_genes_for_log_levels = 100;
/// Most tables of logarithms are normalised already, which this many genes show quickly. The threshold is below that of
/// `SampleLevels::is_followed` by twice its sampling error.
constexpr std::size_t screening_gene_count = 500;
constexpr double min_screened_following_fraction = 0.71;
/// An on/off gene is set this far below its lowest observed value where it is missing.
constexpr double off_log2_offset = 2;

std::vector<bool> make_index_mask(std::span<const Index> indices, std::size_t count) {
    return scatter_elements(std::vector<bool>(indices.size(), true), indices, count, false);
}

/// Transforms amounts on a linear scale, one step after another.
class AmountScaler {
public:
    /// `survey` is of `amounts`. `is_declared` says that the user named the kind of the values.
    AmountScaler(TableView amounts, ValueSurvey survey, Values kind, bool is_declared)
        : result_{kind, std::move(amounts)}, survey_(std::move(survey)), is_declared_(is_declared) {}

    LogScale scale_amounts() && {
        mask_blank_samples();
        result_.has_library_sizes = result_.kind == Values::counts || restore_divided_counts();
        divide_by_levels();
        std::optional<double> count_unit;
        if (result_.has_library_sizes) {
            count_unit = 1;
        } else if (survey_.total.min <= 0) {
            count_unit = estimate_count_unit(get_values(), survey_);
        }
        if (count_unit) {
            take_count_logarithms(*count_unit);
        } else {
            take_intensity_logarithms();
        }
        get_values() = transform_rows(get_values(), [](Index, std::span<double> row) {
            // Adding 0 turns -0 into 0.
            for (double& value : row) value = std::rint(value * steps_per_unit) / steps_per_unit + 0.0;
        });
        return std::move(result_);
    }

private:
    MatrixView& get_values() { return result_.table.values; }
    std::size_t get_sample_count() const { return result_.table.samples.size(); }

    bool is_flat(Index gene) const {
        return are_equal_within_rounding(survey_.genes[gene].min, survey_.genes[gene].max);
    }

    /// Replaces the values and their survey by those of `amounts` without `blanks`.
    void set_blank_samples(const MatrixView& amounts, std::vector<Index> blanks) {
        std::vector<double> scales(get_sample_count(), 1);
        for (const Index sample : blanks) scales[sample] = missing;
        get_values() = scale_columns(amounts, scales, std::vector<double>(scales.size()));
        survey_ = survey_values(result_.table);
        result_.blank_samples = std::move(blanks);
    }

    void mask_blank_samples() {
        const MatrixView amounts = get_values();
        std::vector<Index> blanks = find_blank_samples(amounts, survey_, min_blank_intensity_fold);
        if (blanks.empty()) return;
        std::vector<Index> empty_libraries = find_blank_samples(amounts, survey_, min_blank_count_fold);
        set_blank_samples(amounts, std::move(blanks));
        // The only small integers of a table of intensities may be those of its blanks.
        if (!is_declared_ && !has_count_values(survey_)) result_.kind = Values::intensities;
        if (result_.kind == Values::counts) set_blank_samples(amounts, std::move(empty_libraries));
    }

    /// Turns CPM or relative abundances back into counts. Returns whether the values were such.
    bool restore_divided_counts() {
        if (survey_.total.min != 0) return false;
        std::vector<double> scales = find_repeated_minima(get_values(), survey_);
        // A minimum that most samples share is the step to which the table was rounded.
        if (2 * std::ranges::to<std::set>(scales).size() <= scales.size()) return false;
        for (double& scale : scales) scale = 1 / scale;
        get_values() = scale_columns(get_values(), scales, std::vector<double>(scales.size()));
        survey_ = survey_values(result_.table);
        return true;
    }

    /// Libraries always differ in size. Whether intensities differ in loading, only the genes can show.
    void divide_by_levels() {
        const SampleLevels levels = estimate_sample_levels(result_.table, survey_);
        estimated_levels_ = levels.log2;
        if (result_.has_library_sizes) {
            const bool is_sparse = levels.log2.empty() && survey_.genes.size() >= min_genes_for_levels;
            result_.levels = is_sparse ? compute_log_totals(get_values()) : levels.log2;
        } else if (levels.is_followed() && (is_declared_ || !levels.is_module_factor)) {
            result_.levels = levels.log2;
        }
        if (result_.levels.empty()) return;
        std::vector<double> scales;
        result_.blank_samples.clear();
        for (const auto [sample, level] : std::views::enumerate(result_.levels)) {
            scales.push_back(std::exp2(-level));
            if (std::isnan(level)) result_.blank_samples.push_back(static_cast<Index>(sample));
        }
        // A constant row is a placeholder, and would mirror the levels if it were divided by them.
        std::vector<bool> is_constant;
        is_constant.reserve(survey_.genes.size());
        for (Index gene = 0; gene < survey_.genes.size(); ++gene) is_constant.push_back(is_flat(gene));
        get_values() = transform_rows(get_values(), [scales, is_constant](Index gene, std::span<double> row) {
            for (std::size_t sample = 0; sample < row.size(); ++sample) {
                if (!is_constant[gene] || std::isnan(scales[sample])) row[sample] *= scales[sample];
            }
        });
    }

    /// For amounts whose zeros are counts of 0, in which one read is worth `count_unit`.
    void take_count_logarithms(double count_unit) {
        if (!result_.has_library_sizes) {
            get_values() = transform_rows(get_values(), [count_unit](Index, std::span<double> row) {
                for (double& value : row) value = value < 0 ? 0 : value / count_unit;
            });
        }
        result_.hardly_expressed = find_low_count_genes(get_values());
        // An estimated unit is too rough to exclude a gene that is detected in every sample.
        if (!result_.has_library_sizes)
            std::erase_if(result_.hardly_expressed, [&](Index gene) { return survey_.genes[gene].min > 0; });
        get_values() = apply_log2(get_values(), prior_count);
        const auto detected_counts = survey_.genes | std::views::transform(&GeneSummary::detected_count);
        result_.has_cell_like_dropout =
            has_cell_like_dropout(std::ranges::to<std::vector>(detected_counts), get_sample_count());
    }

    /// For amounts that are missing where they are not detected.
    void take_intensity_logarithms() {
        get_values() = apply_log2(get_values());
        result_.has_zeros_as_missing = survey_.total.min <= 0;
        std::vector<Index> samples = order_by_name(result_.table.samples), usable_genes;
        std::erase_if(samples, [&](Index sample) {
            return std::ranges::binary_search(result_.blank_samples, sample) ||
                   (!estimated_levels_.empty() && std::isnan(estimated_levels_[sample]));
        });
        if (survey_.missing_count + survey_.total.zero_count > 0)
            result_.on_off_genes = find_on_off_genes(get_values(), samples, estimated_levels_);
        for (Index gene = 0; gene < survey_.genes.size(); ++gene) {
            if (std::ranges::binary_search(result_.on_off_genes, gene)) continue;
            if (2 * survey_.genes[gene].detected_count < samples.size()) {
                result_.hardly_expressed.push_back(gene);
            } else if (!is_flat(gene)) {
                usable_genes.push_back(gene);
            }
        }
        if (!result_.levels.empty()) subtract_residual_slopes(usable_genes);
        if (!result_.on_off_genes.empty()) fill_off_values(std::move(samples));
    }

    void subtract_residual_slopes(std::span<const Index> genes) {
        std::vector<double> slopes = estimate_residual_slopes(result_.table, genes, result_.levels);
        get_values() = transform_rows(
            get_values(), [slopes = std::move(slopes), levels = result_.levels](Index gene, std::span<double> row) {
                if (slopes[gene] == 0) return;
                for (std::size_t sample = 0; sample < row.size(); ++sample)
                    row[sample] -= slopes[gene] * levels[sample];
            });
    }

    void fill_off_values(std::vector<Index> samples) {
        get_values() =
            transform_rows(get_values(), [is_on_off = make_index_mask(result_.on_off_genes, survey_.genes.size()),
                                          samples = std::move(samples)](Index gene, std::span<double> row) {
                if (!is_on_off[gene]) return;
                double lowest = missing;
                for (const double value : row) lowest = std::fmin(lowest, value);
                for (const Index sample : samples) {
                    if (std::isnan(row[sample])) row[sample] = lowest - off_log2_offset;
                }
            });
    }

    LogScale result_;
    ValueSurvey survey_;
    bool is_declared_;
    std::vector<double> estimated_levels_;  // also where they are not subtracted
};

/// Logarithms are inverted and then treated as amounts, so that both forms of a table give the same values.
LogScale scale_logarithms(const TableView& table, const ValueSurvey& survey, bool is_declared) {
    LogScale unchanged{Values::as_given, table};
    auto [values, floor] = invert_logarithms(table, survey);
    TableView amounts{table.genes, table.samples, std::move(values)};
    const bool has_zeros = floor == LogFloor::zero_count || floor == LogFloor::zero_amount;
    if (!is_declared) {
        const SampleLevels levels = estimate_sample_levels(amounts, survey, screening_gene_count);
        if (levels.is_followed() && levels.is_module_factor) return unchanged;
        if (table.genes.size() < min_genes_for_log_levels) {
            unchanged.has_ambiguous_factor = levels.is_followed();
            return unchanged;
        }
        if (!has_zeros && survey.missing_count == 0 && levels.following_fraction < min_screened_following_fraction)
            return unchanged;
    }
    ValueSurvey amount_survey = survey_values(amounts);
    const bool is_counts = floor == LogFloor::zero_count;
    LogScale scale = AmountScaler(std::move(amounts), std::move(amount_survey),
                                  is_counts ? Values::counts : Values::intensities, is_declared || is_counts)
                         .scale_amounts();
    scale.kind = Values::logs;
    const bool is_changed = has_zeros || !scale.levels.empty() || !scale.blank_samples.empty() ||
                            (!scale.on_off_genes.empty() && floor != LogFloor::imputed);
    if (is_changed) return scale;
    return unchanged;
}

}  // namespace

LogScale to_log_scale(const TableView& table, Values requested) {
    if (requested == Values::as_given) return {Values::as_given, table};
    ValueSurvey survey = survey_values(table);
    const bool is_declared = requested != Values::automatic;
    const Values kind = is_declared ? requested : classify_values(survey, table.samples.size());
    if (kind == Values::as_given) return {Values::as_given, table};
    if (kind == Values::counts && survey.total.min < 0) {
        throw DataError(
            fmt::format("{} cannot be a count; for logarithms, give ‹values› logs or as-given", survey.total.min));
    }
    if (kind != Values::logs) return AmountScaler(table, std::move(survey), kind, is_declared).scale_amounts();
    if (is_declared && survey.total.max >= std::numeric_limits<float>::max_exponent) {
        throw DataError(fmt::format("{} is too large to be a logarithm; give ‹values› counts, intensities or as-given",
                                    survey.total.max));
    }
    return scale_logarithms(table, survey, is_declared);
}

}  // namespace gclust

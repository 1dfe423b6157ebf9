#include "prepare/invert_logarithms.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "core/derived_views.hpp"
#include "core/parallel.hpp"
#include "prepare/detection_limit.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_floor_genes = 5000;
/// Fewer values tied at a sample's minimum may be due to rounding.
constexpr std::size_t min_floor_ties = 4;
/// Of the values just above the floor, a count of 1 makes up at least this fraction.
constexpr double min_single_count_fraction = 0.25;
/// A count of 1 lies at least this far above the floor, and the next value of a rounded table does not.
constexpr double min_single_count_step = 0.2;
constexpr double min_counted_sample_fraction = 0.9;
/// The number of distinct values above the floor from which the base is inferred.
constexpr std::size_t base_test_steps = 6;

/// The lower end of one sample's values.
struct SampleFloor {
    double value = missing;
    bool is_tied = false;
    double single_count_step = missing;  // from `value` to a count of 1, if that stands out
    std::vector<double> steps = {};      // from `value` to the next distinct values
};

SampleFloor find_sample_floor(std::vector<double> values) {
    std::erase_if(values, [](double value) { return std::isnan(value); });
    if (values.empty()) return {};
    SampleFloor floor{std::ranges::min(values)};
    const std::size_t tie_count = std::erase(values, floor.value);
    floor.is_tied = tie_count >= min_floor_ties;
    if (!floor.is_tied) return floor;
    std::ranges::sort(values);
    const std::size_t window = std::min(tie_count, values.size() / 10);
    double max_run = std::max(2.0, min_single_count_fraction * static_cast<double>(window));
    for (std::size_t begin = 0, end = 0; begin < values.size(); begin = end) {
        end = std::ranges::upper_bound(values, values[begin]) - values.begin();
        const double step = values[begin] - floor.value;
        if (floor.steps.size() < base_test_steps) {
            floor.steps.push_back(step);
        } else if (begin >= window) {
            break;
        }
        if (begin >= window || static_cast<double>(std::min(end, window) - begin) <= max_run) continue;
        max_run = static_cast<double>(end - begin);
        floor.single_count_step = step >= min_single_count_step ? step : missing;
    }
    return floor;
}

std::vector<SampleFloor> find_sample_floors(const TableView& table, const ValueSurvey& survey) {
    const Matrix values =
        table.values.read(subsample_genes(survey.by_abundance, table.samples.size(), max_floor_genes));
    std::vector<SampleFloor> floors(table.samples.size());
    parallel_for(floors.size(), [&](std::size_t sample) {
        std::vector<double> column(values.get_row_count());
        for (std::size_t row = 0; row < column.size(); ++row) column[row] = values(row, sample);
        floors[sample] = find_sample_floor(std::move(column));
    });
    return floors;
}

/// The natural logarithm of the base in which the lowest values are nearest to integer counts.
double infer_log_base(const std::vector<SampleFloor>& floors) {
    const auto compute_rounding_error = [&](double log_base) {
        double error = 0;
        for (const SampleFloor& floor : floors) {
            if (std::isnan(floor.single_count_step)) continue;
            for (const double step : floor.steps) {
                const double count = std::expm1(step * log_base) / std::expm1(floor.single_count_step * log_base);
                error += std::abs(count - std::rint(count));
            }
        }
        return error;
    };
    const double other = std::ranges::min({1.0, std::numbers::ln10}, {}, compute_rounding_error);
    return 2 * compute_rounding_error(other) < compute_rounding_error(std::numbers::ln2) ? other : std::numbers::ln2;
}

MatrixView restore_log_counts(const MatrixView& logs, std::vector<SampleFloor> floors, double typical_step) {
    const double log_base = infer_log_base(floors);
    std::vector<double> scales;
    for (const SampleFloor& floor : floors) {
        const double step = std::isnan(floor.single_count_step) ? typical_step : floor.single_count_step;
        scales.push_back(1 / std::expm1(step * log_base));
    }
    return transform_rows(logs, [floors = std::move(floors), scales, log_base](Index, std::span<double> row) {
        for (std::size_t sample = 0; sample < row.size(); ++sample) {
            const double count = std::expm1((row[sample] - floors[sample].value) * log_base) * scales[sample];
            row[sample] = count < 0 ? 0 : count;
        }
    });
}

}  // namespace

InvertedLogarithms invert_logarithms(const TableView& table, const ValueSurvey& survey) {
    std::vector<SampleFloor> floors = find_sample_floors(table, survey);
    std::vector<double> steps;
    for (const SampleFloor& floor : floors) {
        if (!std::isnan(floor.single_count_step)) steps.push_back(floor.single_count_step);
    }
    // `to_log_scale` writes this floor, and a second pass over its output must change nothing. In the logarithms of raw
    // counts, unlike in that output, a count of 1 has the same value in every sample.
    const bool is_normalised = survey.total.min == std::log2(prior_count) &&
                               (steps.size() < 2 || std::ranges::min(steps) < std::ranges::max(steps));
    const auto sample_count = static_cast<double>(floors.size());
    if (!is_normalised && static_cast<double>(steps.size()) >= min_counted_sample_fraction * sample_count)
        return {restore_log_counts(table.values, std::move(floors), compute_median(steps)), LogFloor::zero_count};
    if (survey.total.min == 0 && survey.total.zero_count >= min_floor_ties) {
        return {transform_rows(table.values,
                               [](Index, std::span<double> row) {
                                   for (double& value : row) value = std::exp2(value) - 1;
                               }),
                LogFloor::zero_amount};
    }
    const bool is_imputed =
        !is_normalised && 2 * std::ranges::count(floors, true, &SampleFloor::is_tied) > std::ssize(floors);
    return {transform_rows(table.values,
                           [floors = std::move(floors), is_imputed](Index, std::span<double> row) {
                               for (std::size_t sample = 0; sample < row.size(); ++sample) {
                                   const bool is_floor =
                                       is_imputed && floors[sample].is_tied && row[sample] == floors[sample].value;
                                   row[sample] = is_floor ? missing : std::exp2(row[sample]);
                               }
                           }),
            is_imputed ? LogFloor::imputed : LogFloor::none};
}

}  // namespace gclust

#include "models/covariance/random_sets.hpp"

#include <algorithm>
#include <cmath>

namespace gclust {
namespace {

constexpr std::size_t max_reference_rows = 512;

}  // namespace

std::array<RandomSets::Moments, 3> RandomSets::compute_moments(const PaddedFloatMatrix& rows) const {
    PaddedFloatMatrix r = multiply_matrices(rows, rows.make_transpose()), ones(1, rows.size());
    std::ranges::fill(ones[0], 1);
    const auto count = static_cast<double>(rows.size());
    const auto compute_current_moments = [&] {
        Moments moments{.rows = count};
        for (std::size_t i = 0; i < r.size(); ++i) {
            r[i][i] = 0;
            const double row_mean = dot(r[i], ones[0]) / (count - 1);
            moments.mean += row_mean / count;
            moments.row_variance += row_mean * row_mean / count;
            moments.pair_variance += dot(r[i], r[i]) / (count - 1) / count;
        }
        moments.pair_variance = std::max(0.0, moments.pair_variance - moments.mean * moments.mean);
        moments.row_variance = std::max(0.0, moments.row_variance - moments.mean * moments.mean);
        return moments;
    };
    const Moments plain = compute_current_moments();
    for (std::size_t i = 0; i < r.size(); ++i) {
        for (float& value : r[i]) value *= value;
    }
    const Moments squared = compute_current_moments();
    for (std::size_t i = 0; i < r.size(); ++i) {
        for (float& value : r[i]) value = std::min(value, significant_r_squared_);
    }
    return {plain, squared, compute_current_moments()};
}

RandomSets::RandomSets(const SampleModel& model)
    : rows_(static_cast<double>(model.get_rows().genes.size())),
      significant_r_squared_(static_cast<float>(std::pow(model.get_hyperparameters().significant_pair_z, 2) /
                                                model.get_degrees_of_freedom())),
      table_(compute_moments(
          model.get_rows().values.slice_rows(0, std::min(model.get_rows().genes.size(), max_reference_rows)))) {}

double RandomSets::compute_z_score(const Moments& set, const Moments& table) const {
    // Hoeffding's variance of a mean over pairs, drawn without replacement.
    const auto variance = [&](double drawn) {
        const double left = 1 - drawn / rows_;
        return left * (4 * table.row_variance / drawn + 2 * left * table.pair_variance / (drawn * (drawn - 1)));
    };
    return (set.mean - table.mean) / std::sqrt(variance(set.rows) + variance(table.rows) + 1e-18);
}

double RandomSets::compute_z_score(const PaddedFloatMatrix& set) const {
    const auto own = compute_moments(set);
    return std::max(
        {compute_z_score(own[0], table_[0]), compute_z_score(own[1], table_[1]), compute_z_score(own[2], table_[2])});
}

}  // namespace gclust

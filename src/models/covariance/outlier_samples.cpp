#include "models/covariance/outlier_samples.hpp"

#include <algorithm>
#include <cmath>

#include "core/vectors.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// With fewer samples, two of them carry most of any factor.
constexpr std::size_t min_samples_for_outlier_test = 8;

/// The values but for the two that lie farthest from 0 in `by`.
template <class Number>
class TwoSampleTrimmer {
public:
    explicit TwoSampleTrimmer(std::span<const Number> by)
        : columns_(make_index_range(by.size())), rest_(by.size() - 2) {
        std::ranges::partial_sort(columns_, columns_.begin() + 2, std::greater(),
                                  [&](Index i) { return std::abs(by[i]); });
    }

    /// Centres and scales them, and returns their length before.
    double trim_and_standardise(std::span<const Number> values) {
        for (std::size_t i = 0; i < rest_.size(); ++i) rest_[i] = values[columns_[i + 2]];
        return standardise_vector(rest_);
    }
    const std::vector<double>& get_trimmed_values() const { return rest_; }

private:
    std::vector<Index> columns_;
    std::vector<double> rest_;
};

}  // namespace

bool is_outlier_driven(const PaddedFloatMatrix& rows, std::span<const float> signs, double genes,
                       const SampleModel& model) {
    if (rows.get_width() < min_samples_for_outlier_test) return false;
    const double degrees_of_freedom = model.get_degrees_of_freedom();
    const auto size = static_cast<double>(rows.size());
    PaddedFloatMatrix sum(1, rows.get_width());
    for (std::size_t i = 0; i < rows.size(); ++i) add_scaled(sum[0], signs[i], rows[i]);
    const double with_all = compute_mean_correlation(size, dot(sum[0], sum[0]));

    TwoSampleTrimmer<float> without(sum[0].first(rows.get_width()));
    std::vector<double> rest_sum(rows.get_width() - 2);
    double flat = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        flat += without.trim_and_standardise(rows[i]) > 0 ? 0 : 1;
        add_scaled(rest_sum, signs[i], without.get_trimmed_values());
    }
    const double left = compute_mean_correlation(size, compute_dot(rest_sum, rest_sum) + flat);
    const double selection_penalty = compute_selection_penalty(size, 0, genes, degrees_of_freedom);
    return left < model.get_hyperparameters().min_retained_fraction * with_all &&
           compute_shared_information(size, with_all, degrees_of_freedom - 1) > selection_penalty &&
           compute_shared_information(size, left, degrees_of_freedom - 3) < selection_penalty;
}

bool is_variance_in_two_samples(std::span<const double> unit, const Hyperparameters& hyperparameters) {
    return unit.size() >= min_samples_for_outlier_test &&
           TwoSampleTrimmer<double>(unit).trim_and_standardise(unit) < hyperparameters.min_trimmed_norm;
}

}  // namespace gclust

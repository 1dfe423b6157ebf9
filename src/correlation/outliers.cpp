#include "correlation/outliers.hpp"

#include <algorithm>
#include <cmath>

#include "stats/ranks.hpp"

namespace gclust {
namespace {

constexpr double min_distance_ratio = 1.5;
constexpr double min_robust_z = 3.5;

}  // namespace

std::vector<Outlier> find_outliers(const Profiles& profiles) {
    const std::size_t columns = profiles.samples.size();
    if (columns < 4) return {};
    std::vector<double> squares(columns);
    std::vector<std::size_t> counts(columns, profiles.usable.size());
    std::vector<double> row(columns);
    for (Index gene : profiles.usable) {
        profiles.read(gene, row);
        const auto present = static_cast<double>(columns - profiles.gaps[gene].size());
        for (std::size_t column = 0; column < columns; ++column) squares[column] += present * row[column] * row[column];
        for (Index column : profiles.gaps[gene]) --counts[column];
    }
    std::vector<Index> samples;
    std::vector<double> log_distance;
    for (std::size_t column = 0; column < columns; ++column) {
        if (squares[column] == 0) continue;
        samples.push_back(static_cast<Index>(column));
        log_distance.push_back(0.5 * std::log(squares[column] / counts[column]));
    }
    if (samples.empty()) return {};

    std::vector<double> deviations = log_distance;
    const double centre = compute_median(deviations);
    for (double& value : deviations) value = std::abs(value - centre);
    const double limit =
        std::max(std::log(min_distance_ratio), min_robust_z * mad_to_deviation * compute_median(deviations));
    std::vector<Outlier> outliers;
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (log_distance[i] - centre >= limit) outliers.push_back({samples[i], std::exp(log_distance[i] - centre)});
    }
    std::ranges::stable_sort(outliers, std::greater(), &Outlier::distance);
    return outliers;
}

}  // namespace gclust

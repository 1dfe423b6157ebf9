#include "io/layout/sample_submatrix.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "stats/ranks.hpp"

namespace gclust::io {

std::vector<Index> select_evenly_spaced(std::size_t count, std::size_t max_count) {
    std::vector<Index> positions(std::min(count, max_count));
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = i * count / positions.size();
    return positions;
}

Matrix sample_submatrix(const MatrixView& values, std::span<const Index> rows, std::span<const Index> columns) {
    Matrix submatrix(columns.size(), rows.size());
    std::vector<double> whole_row(values.get_column_count());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        values.read(rows[row], whole_row);
        for (std::size_t column = 0; column < columns.size(); ++column) {
            const double value = whole_row[columns[column]];
            submatrix(column, row) = std::isfinite(value) ? value : missing;
        }
    }
    return submatrix;
}

std::vector<double> drop_missing_values(std::span<const double> values) {
    std::vector<double> present;
    present.reserve(values.size());
    std::ranges::copy_if(values, std::back_inserter(present), [](double value) { return !std::isnan(value); });
    return present;
}

void replace_by_quantiles(std::span<double> values) {
    std::vector<double> ranks = drop_missing_values(values);
    replace_by_ranks(ranks);
    auto rank = ranks.begin();
    for (double& value : values) {
        if (!std::isnan(value)) value = (*rank++ - 0.5) / ranks.size();
    }
}

double compute_observed_mean(std::span<const double> values) {
    const std::vector<double> present = drop_missing_values(values);
    return present.empty() ? missing : std::accumulate(present.begin(), present.end(), 0.0) / present.size();
}

}  // namespace gclust::io

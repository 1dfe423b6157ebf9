#include "annotate/project_eigengenes.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/parallel.hpp"
#include "core/vectors.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {

/// Each row's mean over its non-missing values; NaN for a row that is empty or all zero, as a masked gene is.
std::vector<double> compute_row_means(const MatrixView& values) {
    std::vector<double> means(values.get_row_count());
    for_each_block(values, [&](Index first, Matrix& block) {
        for (Index row = 0; row < block.get_row_count(); ++row) {
            double sum = 0, count = 0;
            bool has_nonzero = false;
            for (double value : block.get_row(row)) {
                if (std::isnan(value)) continue;
                sum += value;
                ++count;
                has_nonzero |= value != 0;
            }
            means[first + row] = has_nonzero ? sum / count : missing;
        }
    });
    return means;
}

double estimate_table_offset(const TableView& table, std::span<const double> reference_means) {
    std::vector<double> differences = compute_row_means(table.values);
    std::ranges::transform(differences, reference_means, differences.begin(), std::minus());
    std::erase_if(differences, [](double difference) { return std::isnan(difference); });
    return differences.empty() ? 0 : compute_median(differences);
}

}  // namespace

Matrix project_eigengenes(const TableView& table, const TableView& reference, const Partition& partition,
                          std::span<const double> membership, bool removes_offset) {
    const std::vector<double> means = compute_row_means(reference.values);
    const double offset = removes_offset ? estimate_table_offset(table, means) : 0;
    const auto members = partition.get_members();
    Matrix scores(members.size() - 1, table.samples.size());
    parallel_for(scores.get_row_count(), [&](std::size_t index) {
        std::vector<double> row(table.samples.size()), reference_row(reference.samples.size());
        std::vector<double> reference_score(reference_row.size());
        for (Index gene : members[index + 1]) {
            table.values.read(gene, row);
            if (std::isnan(membership[gene]) || std::ranges::all_of(row, [](double x) { return std::isnan(x); }))
                continue;
            reference.values.read(gene, reference_row);
            for (double& value : row) value = std::isnan(value) ? 0 : value - offset - means[gene];
            for (double& value : reference_row) value = std::isnan(value) ? 0 : value - means[gene];
            const double weight = membership[gene] / std::sqrt(compute_dot(reference_row, reference_row));
            add_scaled(scores.get_row(index), weight, row);
            add_scaled(reference_score, weight, reference_row);
        }
        const double length = normalise_vector(reference_score);
        for (double& score : scores.get_row(index)) score = length > 0 ? score / length : missing;
    });
    return scores;
}

}  // namespace gclust

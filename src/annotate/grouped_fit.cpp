#include "annotate/grouped_fit.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/memory.hpp"

namespace gclust {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// A residual sum of squares below this fraction of the total is rounding error, in a sum over a million cells.
constexpr double min_residual_sum_fraction = 1e-10;

}  // namespace

GroupSummary GroupSummary::make_means(std::vector<Index> samples, std::vector<Index> group) {
    std::vector<double> sizes(group.empty() ? 0 : std::ranges::max(group) + 1), weight;
    for (const Index one : group) ++sizes[one];
    weight.reserve(group.size());
    for (const Index one : group) weight.push_back(1 / sizes[one]);
    return {std::move(samples), std::move(group), std::move(weight), static_cast<Eigen::Index>(sizes.size())};
}

GroupSummary GroupSummary::make_slopes(std::span<const double> x, double deviation) const {
    GroupSummary result = *this;
    const VectorXd centres = aggregate_values(x);
    VectorXd squares = VectorXd::Zero(groups);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        result.weight[i] = (x[samples[i]] - centres[group[i]]) / deviation;
        squares[group[i]] += result.weight[i] * result.weight[i];
    }
    for (std::size_t i = 0; i < samples.size(); ++i)
        result.weight[i] = squares[group[i]] > 0 ? result.weight[i] / squares[group[i]] : 0;
    return result;
}

VectorXd GroupSummary::aggregate_values(std::span<const double> values) const {
    VectorXd sums = VectorXd::Zero(groups);
    for (std::size_t i = 0; i < samples.size(); ++i) sums[group[i]] += weight[i] * values[samples[i]];
    return sums;
}

VectorXd GroupSummary::compute_variances() const {
    VectorXd sums = VectorXd::Zero(groups);
    for (std::size_t i = 0; i < samples.size(); ++i) sums[group[i]] += weight[i] * weight[i];
    return sums;
}

GroupSummary make_means_by_key(std::vector<Index> samples, const std::vector<std::size_t>& keys,
                               std::vector<std::size_t>& used) {
    std::vector<Index> number(keys.empty() ? 0 : std::ranges::max(keys) + 1), group;
    for (const std::size_t key : keys) number[key] = 1;
    for (std::size_t key = 0; key < number.size(); ++key) {
        if (std::exchange(number[key], used.size()) != 0) used.push_back(key);
    }
    group.reserve(keys.size());
    for (const std::size_t key : keys) group.push_back(number[key]);
    return GroupSummary::make_means(std::move(samples), std::move(group));
}

GroupSummary make_means_by_level(const Trait& trait, const std::vector<Index>& samples,
                                 std::vector<std::size_t>& used) {
    std::vector<std::size_t> keys;
    keys.reserve(samples.size());
    for (const Index sample : samples) keys.push_back(static_cast<std::size_t>(trait.values[sample]));
    return make_means_by_key(samples, keys, used);
}

DesignMatrix::DesignMatrix(const std::vector<const Trait*>& terms, std::span<const Index> samples) {
    for (const Trait* trait : terms) {
        Term& term = terms_.emplace_back(Term{trait, columns_});
        columns_ += std::max<Eigen::Index>(std::ssize(trait->levels), 1);
        if (trait->is_text() || samples.empty()) continue;
        // Counted from the first value, a constant gives exact zeros.
        const double first = trait->values[samples[0]], count = static_cast<double>(samples.size());
        double sum = 0, squares = 0;
        for (const Index sample : samples) sum += trait->values[sample] - first;
        term.mean = first + sum / count;
        for (const Index sample : samples) squares += std::pow(trait->values[sample] - term.mean, 2);
        if (squares > 0) term.deviation = std::sqrt(squares / count);
    }
}

MatrixXd DesignMatrix::aggregate_columns(const GroupSummary& summary) const {
    const auto width = static_cast<double>(columns_);
    require_memory(4 * sizeof(double) * width * (width + static_cast<double>(summary.groups)),
                   "adjusting for so many levels", "leave out the covariate with the most");
    MatrixXd sums = MatrixXd::Zero(summary.groups, columns_);
    for (std::size_t i = 0; i < summary.samples.size() && columns_ > 0; ++i) {
        for_each_entry(summary.samples[i], [&](Eigen::Index column, double value) {
            sums(summary.group[i], column) += summary.weight[i] * value;
        });
    }
    return sums;
}

GroupedFit::GroupedFit(GroupSummary group_means, const std::vector<const Trait*>& terms)
    : summary(std::move(group_means)),
      design(terms, summary.samples),
      sizes(summary.compute_variances().cwiseInverse().array().round()),
      means(design.aggregate_columns(summary)) {
    const Eigen::Index width = design.get_column_count();
    if (width == 0) return;
    MatrixXd products = MatrixXd::Zero(width, width);
    for (const Index sample : summary.samples) {
        design.for_each_entry(sample, [&](Eigen::Index row, double first) {
            design.for_each_entry(sample,
                                  [&](Eigen::Index column, double second) { products(column, row) += first * second; });
        });
    }
    const VectorXd norms = products.diagonal().cwiseMax(1).cwiseSqrt();
    gram = invert_gram_matrix(products - means.transpose() * (sizes.asDiagonal() * means), norms);
}

GroupedFit::Row GroupedFit::fit_values(std::span<const double> values) const {
    Row row{summary.aggregate_values(values), {}, 0};
    VectorXd products = VectorXd::Zero(design.get_column_count());
    double squares = 0;
    for (std::size_t i = 0; i < summary.samples.size(); ++i) {
        const double centred = values[summary.samples[i]] - row.means[summary.group[i]];
        squares += centred * centred;
        design.for_each_entry(summary.samples[i],
                              [&](Eigen::Index column, double value) { products[column] += centred * value; });
    }
    row.coefficients = gram.inverse * products;
    row.residual = squares - row.coefficients.dot(products);
    if (row.residual < min_residual_sum_fraction * squares) row.residual = 0;
    return row;
}

}  // namespace gclust

#include "support/exact_optimum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

namespace gclust::test {
namespace {

Matrix normalise_reference_rows(Matrix values) {
    for (std::size_t gene = 0; gene < values.get_row_count(); ++gene) {
        const auto row = values.get_row(gene);
        const double mean = std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
        for (double& value : row) value -= mean;
        const double length = std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
        for (double& value : row) value /= length;
    }
    return values;
}

}  // namespace

Matrix make_modularity_matrix(const Table& table, double sigma) {
    const Matrix unit = normalise_reference_rows(table.values);
    const std::size_t n = unit.get_row_count();
    Matrix b(n, n);
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double r =
                std::inner_product(unit.get_row(i).begin(), unit.get_row(i).end(), unit.get_row(j).begin(), 0.0);
            b(i, j) = b(j, i) = std::abs(r);
        }
    }
    // Any common factor cancels, and this one keeps the largest weight from underflowing.
    const double strongest = std::ranges::max(b.values());
    std::vector<double> degree(n);
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < n; ++j) {
            if (i != j) degree[i] += b(i, j) = std::exp((b(i, j) - strongest) / (sigma * sigma));
        }
    }
    const double total = std::accumulate(degree.begin(), degree.end(), 0.0);
    for (std::size_t i = 0; i < n; ++i) {
        for (std::size_t j = 0; j < n; ++j) b(i, j) = (b(i, j) - degree[i] * degree[j] / total) / total;
    }
    return b;
}

double compute_reference_modularity(const Matrix& b, const Partition& partition) {
    double sum = 0;
    for (std::size_t i = 0; i < b.get_row_count(); ++i) {
        for (std::size_t j = 0; j < b.get_row_count(); ++j)
            sum += partition.module[i] == partition.module[j] ? b(i, j) : 0;
    }
    return sum;
}

double find_exact_optimum(const Matrix& b) {
    // For each set of genes as bits: its modularity as one module, and that of its best partition.
    std::vector<double> whole(std::size_t{1} << b.get_row_count()), best(whole.size());
    for (std::size_t set = 1; set < whole.size(); ++set) {
        const std::size_t first = std::countr_zero(set), rest = set & (set - 1);
        whole[set] = whole[rest] + b(first, first);
        for (std::size_t left = rest; left != 0; left &= left - 1) whole[set] += 2 * b(first, std::countr_zero(left));
        double highest = whole[set];
        for (std::size_t apart = rest; apart != 0; apart = (apart - 1) & rest) {
            highest = std::max(highest, whole[set ^ apart] + best[apart]);
        }
        best[set] = highest;
    }
    return best.back();
}

}  // namespace gclust::test

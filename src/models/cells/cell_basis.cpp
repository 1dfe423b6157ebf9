#include "models/cells/cell_basis.hpp"

#include <algorithm>
#include <cmath>

#include "core/parallel.hpp"
#include "linalg/least_squares.hpp"
#include "stats/ranks.hpp"

namespace gclust {
namespace {}  // namespace

CellBasis::CellBasis(const std::vector<double>& depths, const CellDesign& design)
    : group_of_(design.groups.empty() ? std::vector<Index>(depths.size()) : design.groups),
      group_count_(std::ranges::max(group_of_) + 1),
      scales_(depths.size()),
      values_(depths.size(), depth_term_count + design.numeric_covariates.size()) {
    std::vector<double> positive = depths;
    std::erase(positive, 0);
    const double median_depth = positive.empty() ? 1 : compute_median(positive);
    for (std::size_t cell = 0; cell < depths.size(); ++cell) {
        if (depths[cell] == 0) continue;
        const double depth = depths[cell] / median_depth, root = std::sqrt(depth);
        scales_[cell] = 1 / root;
        // A gene's mean log count is depth times a cubic in log depth. That fits rare genes, whose mean is proportional
        // to depth, and abundant ones, whose logarithm saturates.
        values_(cell, 0) = root;
        for (std::size_t term = 1; term < depth_term_count; ++term)
            values_(cell, term) = values_(cell, term - 1) * std::log(depth);
        for (std::size_t i = 0; i < design.numeric_covariates.size(); ++i)
            values_(cell, depth_term_count + i) = root * design.numeric_covariates[i][cell];
    }
    const auto groups = Partition{group_of_}.get_members();
    parallel_for(groups.size(), [&](std::size_t group) { orthonormalise_group(groups[group]); });
}

void CellBasis::orthonormalise_group(std::span<const Index> cells) {
    OrthonormalBasis basis(std::ssize(cells), static_cast<Eigen::Index>(get_term_count()));
    Eigen::VectorXd column(std::ssize(cells));
    for (std::size_t term = 0; term < get_term_count(); ++term) {
        std::ranges::transform(cells, column.begin(), [&](Index cell) { return values_(cell, term); });
        if (basis.add_column(column, column.norm()) > 0) {
            column = basis.get_columns().col(basis.get_rank() - 1);
        } else {
            column.setZero();
        }
        for (Eigen::Index i = 0; i < column.size(); ++i) values_(cells[i], term) = column[i];
    }
}

}  // namespace gclust

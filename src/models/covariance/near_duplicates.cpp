#include "models/covariance/near_duplicates.hpp"

#include <algorithm>
#include <cmath>

#include "core/disjoint_sets.hpp"
#include "models/covariance/likelihood.hpp"

namespace gclust {
namespace {

/// Each row's two nearest among the others.
Neighbours find_two_nearest_neighbours(const PaddedFloatMatrix& rows) {
    const PaddedFloatMatrix r = multiply_matrices(rows, rows.make_transpose());
    Neighbours nearest(rows.size());
    for (Index row = 0; row < rows.size(); ++row) {
        Neighbour first{row, 0}, second{row, 0};
        for (Index other = 0; other < rows.size(); ++other) {
            if (other == row || std::abs(r[row][other]) <= std::abs(second.r)) continue;
            second = {other, r[row][other]};
            if (std::abs(second.r) > std::abs(first.r)) std::swap(first, second);
        }
        nearest[row] = {first, second};
    }
    return nearest;
}

}  // namespace

std::vector<Index> find_representatives(const Neighbours& neighbours, bool is_signed, double degrees_of_freedom,
                                        const Hyperparameters& hyperparameters) {
    // Copies differ by the rounding of their products.
    constexpr double min_copy_correlation = 1 - 1e-4;
    const auto compute_z = [&](Index row, std::size_t rank) {
        return rank < neighbours[row].size()
                   ? compute_fisher_z(get_strength(neighbours[row][rank].r, is_signed), degrees_of_freedom)
                   : 0;
    };
    DisjointSets same(neighbours.size());
    for (Index row = 0; row < neighbours.size(); ++row) {
        for (const auto [other, r] : neighbours[row]) {
            if (get_strength(r, is_signed) >= min_copy_correlation) same.merge_sets(row, other);
        }
        if (neighbours[row].empty()) continue;
        const Index other = neighbours[row].front().gene;
        const double next = std::max(compute_z(row, 1), compute_z(other, 1));
        if (other < row && compute_z(row, 0) > std::max(next + hyperparameters.near_duplicate_margin,
                                                        hyperparameters.near_duplicate_ratio * next))
            same.merge_sets(row, other);
    }
    return same.find_roots();
}

std::vector<Index> find_distinct_rows(const PaddedFloatMatrix& rows, double degrees_of_freedom,
                                      const Hyperparameters& hyperparameters) {
    const std::vector<Index> representatives =
        find_representatives(find_two_nearest_neighbours(rows), false, degrees_of_freedom, hyperparameters);
    std::vector<Index> distinct = make_index_range(rows.size());
    std::erase_if(distinct, [&](Index row) { return representatives[row] != row; });
    return distinct;
}

}  // namespace gclust

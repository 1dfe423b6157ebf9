#pragma once

#include <span>
#include <vector>

#include "gclust/models/cells/cell_model.hpp"

namespace gclust {

/// The regressors of every gene: in each group of cells, orthonormal functions of depth and of the covariates. A cell
/// stores only its own group's terms, whatever the number of groups.
class CellBasis {
public:
    CellBasis(const std::vector<double>& depths, const CellDesign& design);

    /// The number of terms of one group; `size` counts those of all groups.
    std::size_t get_term_count() const { return values_.get_column_count(); }
    std::size_t size() const { return group_count_ * get_term_count(); }
    /// The index of the first term of the cell's group.
    std::size_t get_offset(std::size_t cell) const { return group_of_[cell] * get_term_count(); }
    std::span<const double> get_values(std::size_t cell) const { return values_.get_row(cell); }
    /// The variance-stabilising factor of the cell's log counts: 1 / sqrt(depth), or 0 at zero depth.
    double get_scale(std::size_t cell) const { return scales_[cell]; }

private:
    void orthonormalise_group(std::span<const Index> cells);

    std::vector<Index> group_of_;
    std::size_t group_count_;
    std::vector<double> scales_;
    Matrix values_;
};

}  // namespace gclust

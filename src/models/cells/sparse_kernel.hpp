#pragma once

#include "models/cells/cell_store.hpp"
#include "models/covariance/padded_float_matrix.hpp"

// Products of a block's levels with dense rows, over the given genes only. Both sides are equally wide.
namespace gclust {

/// by_cell += levels' by_gene
void scatter_to_cells(const CellBlock& block, std::span<const Index> genes, const PaddedFloatMatrix& by_gene,
                      PaddedFloatMatrix& by_cell);

/// by_gene += levels by_cell
void sum_over_cells(const CellBlock& block, std::span<const Index> genes, const PaddedFloatMatrix& by_cell,
                    PaddedFloatMatrix& by_gene);

/// The same with `values` instead of the block's levels.
void sum_over_cells(const CellBlock& block, std::span<const float> values, std::span<const Index> genes,
                    const PaddedFloatMatrix& by_cell, PaddedFloatMatrix& by_gene);

}  // namespace gclust

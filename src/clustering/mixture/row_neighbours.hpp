#pragma once

#include "correlation/neighbours.hpp"
#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

/// Each unit row's nearest others. The rows are in random order. In a large table a row meets only those that are near
/// the same pivots, so the time grows in line with the rows, and a neighbour can be missed.
Neighbours find_row_neighbours(const PaddedFloatMatrix& rows, const NeighbourOptions& options,
                               const Progress& progress);

}  // namespace gclust

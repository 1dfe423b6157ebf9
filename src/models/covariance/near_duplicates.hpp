#pragma once

#include <vector>

#include "correlation/neighbours.hpp"
#include "models/covariance/hyperparameters.hpp"
#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

/// For each row, the lowest index among its duplicates and near-duplicates. Near-duplicates are mutual nearest
/// neighbours by a wide margin, such as two probes of one transcript.
std::vector<Index> find_representatives(const Neighbours& neighbours, bool is_signed, double degrees_of_freedom,
                                        const Hyperparameters& hyperparameters);

/// The indices of those of a few unit `rows` that are their own representatives.
std::vector<Index> find_distinct_rows(const PaddedFloatMatrix& rows, double degrees_of_freedom,
                                      const Hyperparameters& hyperparameters);

}  // namespace gclust

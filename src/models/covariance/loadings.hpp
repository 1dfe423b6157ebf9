#pragma once

#include <span>
#include <vector>

#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

struct FirstComponent {
    PaddedFloatMatrix factor;     // one unit row
    std::vector<float> loadings;  // each member's r with it
};

/// The first principal component of the unit rows `members`, by a few steps of power iteration.
FirstComponent compute_first_component(const PaddedFloatMatrix& rows, std::span<const Index> members);

inline std::vector<float> compute_loadings(const PaddedFloatMatrix& rows, std::span<const Index> members) {
    return compute_first_component(rows, members).loadings;
}

}  // namespace gclust

#pragma once

#include <vector>

#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

struct Spectrum {
    std::vector<double> values;  // ascending
    PaddedFloatMatrix vectors;

    /// The symmetric matrix that has the same vectors and these values.
    PaddedFloatMatrix reconstruct_with_eigenvalues(const std::vector<double>& others) const;
};

/// The eigenvalues and unit eigenvectors of a symmetric matrix.
Spectrum decompose_symmetric(const PaddedFloatMatrix& symmetric);

/// As many orthogonal unit rows, which span at least the same space. There are no more rows than columns.
PaddedFloatMatrix orthonormalise_rows(const PaddedFloatMatrix& rows);

}  // namespace gclust

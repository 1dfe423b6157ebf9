#pragma once

#include "gclust/core/matrix_view.hpp"

namespace gclust {

/// A single-precision CSR copy, for fast row access. The view may be dense or sparse.
MatrixView copy_by_gene(const MatrixView& view);

}  // namespace gclust

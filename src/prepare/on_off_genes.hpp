#pragma once

#include <span>
#include <vector>

#include "gclust/core/matrix_view.hpp"

namespace gclust {

/// The genes, ascending, that are observed in one group of at most half of the samples and missing in the others. Such
/// a group is shared by more genes than differences in the samples' sensitivity can explain. `samples` are the columns
/// that have values; `levels` has each column's level, or is empty.
std::vector<Index> find_on_off_genes(const MatrixView& values, std::span<const Index> samples,
                                     std::span<const double> levels);

}  // namespace gclust

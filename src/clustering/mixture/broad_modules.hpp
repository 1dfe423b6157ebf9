#pragma once

#include <functional>
#include <span>
#include <vector>

#include "clustering/mixture/scaled_rows.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"
#include "models/covariance/hyperparameters.hpp"

namespace gclust {

/// Gives the dominant factors of the samples' covariance their genes, as modules numbered from `first_module`.
/// `assignments` is by row, and holds the specific modules; only rows that are `is_movable` change. A factor is kept if
/// `is_broad` holds for its genes.
///
/// The factors are extracted one at a time, and a gene leaves an earlier one only for a far better fit. Genes lie in a
/// continuum between such factors, so with a symmetric rule every minor factor would move the borders of the major
/// ones.
void add_broad_modules(const ScaledRows& rows, const std::vector<bool>& is_movable,
                       const std::function<bool(std::span<const Index>)>& is_broad, Index first_module,
                       const ModuleOptions& options, const Hyperparameters& hyperparameters,
                       std::vector<GeneAssignment>& assignments);

}  // namespace gclust

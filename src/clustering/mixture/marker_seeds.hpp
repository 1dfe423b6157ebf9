#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/profiles.hpp"
#include "gclust/models/cells/cell_model.hpp"

namespace gclust {

/// Small disjoint groups of genes that remain strongly correlated across cells after all module factors are regressed
/// out. They mark a cell type that has no module yet, or shares one with a related type. `fits` holds the factors of
/// `partition` under `weights`.
std::vector<std::vector<Index>> find_marker_seeds(const CellModel& cells, const Profiles& profiles,
                                                  const Partition& partition, std::span<const double> weights,
                                                  const GeneFits& fits);

}  // namespace gclust

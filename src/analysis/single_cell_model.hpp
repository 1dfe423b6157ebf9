#pragma once

#include <memory>

#include "analysis/expression_model.hpp"
#include "gclust/models/cells/cell_model.hpp"

namespace gclust::analysis {

/// The properties that all tables of single cells share.
ModelDescription describe_single_cells();

/// The expression model of `counts`, to which `cells` was fitted under `design`. The profile table is empty unless
/// `needs_correlations`.
ScaledTable make_single_cell_table(TableView counts, CellModel cells, CellDesign design, bool needs_correlations);

}  // namespace gclust::analysis

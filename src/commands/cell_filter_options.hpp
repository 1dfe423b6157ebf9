#pragma once

#include "commands/command.hpp"
#include "gclust/analysis/correlations.hpp"

namespace gclust::commands {

/// Adds --exclude-genes, --min-gene-cells and --min-cell-counts.
void add_cell_filter_options(Command& command, analysis::CellFilterRequest& filters);

}  // namespace gclust::commands

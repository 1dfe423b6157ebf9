#pragma once

#include "commands/destination.hpp"
#include "gclust/analysis/module_data.hpp"

namespace gclust::commands {

/// A row for each module or, for single cells, a row for each cell.
void write_eigengenes(Destination destination, const analysis::ModuleData& data, const ModuleEigengenes& eigengenes);

}  // namespace gclust::commands

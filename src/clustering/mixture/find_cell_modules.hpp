#pragma once

#include "gclust/clustering/mixture/find_modules.hpp"
#include "gclust/models/cells/cell_model.hpp"

namespace gclust {

/// Modules in single cells. The usual search runs on the genes' plain profiles, and every gene is then placed by its r
/// with each module's score in the cells themselves. `test` is of the evened profiles.
Modules find_cell_modules(const CellModel& cells, const Profiles& profiles, const SignificanceTest& test,
                          const ModuleOptions& options = {.is_signed = true}, const Progress& progress = {});

}  // namespace gclust

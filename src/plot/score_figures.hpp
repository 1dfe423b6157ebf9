#pragma once

#include "annotate/spatial_autocorrelation.hpp"
#include "gclust/plot/module_figures.hpp"

namespace gclust {

/// A panel for each module, with the shown observations at their positions and coloured by their scores. Sections are
/// drawn side by side.
Figure plot_scores(const ModuleView& view, const CellPositions& positions, const ModuleFigureOptions& options = {});

/// The groups for `plot_dots`: the sheet's first trait if `is_named`, and otherwise the text trait that explains most
/// of the scores. Throws a DataError if there is none.
Trait choose_dot_groups(const ModuleView& view, const SampleSheet& sheet, bool is_named);

/// A dot for each module and level of `groups`, a text trait of all observations. Its colour is the mean score, and its
/// area the fraction of the level that scores above the overall mean.
Figure plot_dots(const ModuleView& view, const Trait& groups, const ModuleFigureOptions& options = {});

}  // namespace gclust

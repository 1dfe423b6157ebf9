#pragma once

#include "annotate/module_profiles.hpp"
#include "gclust/plot/module_figures.hpp"

// In both figures, `tests` are those of `sheet`. Of more modules than fit, those with the lowest p are shown.
namespace gclust {

/// A panel for each module, with its eigengene over `design`: boxes for labels, or a line through the means of a
/// few-valued number such as time. The replicates are dots.
Figure plot_profiles(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests,
                     const ProfileDesign& design, const ModuleFigureOptions& options = {});

/// A panel for each module, with the Kaplan-Meier curves of the subjects above and below its median eigengene, and
/// their numbers at risk. `trait` is the index in `sheet` of a survival trait.
Figure plot_survival(const ModuleView& view, const SampleSheet& sheet, const TraitTests& tests, Index trait,
                     const ModuleFigureOptions& options = {});

}  // namespace gclust

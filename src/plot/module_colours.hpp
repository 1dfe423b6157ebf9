#pragma once

#include <span>
#include <vector>

#include "gclust/annotate/module_view.hpp"
#include "gclust/plot/colours.hpp"

// There are fewer colours than modules. Of two neighbours that would share one, the higher number takes another.
namespace gclust {

/// The view with different colours for modules that are within two leaves of each other in the tree of all modules.
ModuleView separate_module_colours(ModuleView view, bool is_signed);

/// The colour of each of `modules`, which a figure draws side by side. It is the module's own, unless leaving others
/// out has put two of one colour together.
std::vector<Colour> get_adjacent_colours(const ModuleView& view, std::span<const Index> modules);

}  // namespace gclust

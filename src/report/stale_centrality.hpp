#pragma once

#include "gclust/annotate/module_view.hpp"

namespace gclust {

/// Whether the module table has a centrality that is neither the membership nor the mean |r| of its genes in `view`.
/// It was then computed by another correlation method or from other values, and its hubs need not be central here.
bool has_stale_centrality(const ModuleView& view);

/// Returns `view` with the members of each module sorted by their membership in it.
ModuleView sort_by_membership(ModuleView view);

}  // namespace gclust

#pragma once

#include <vector>

#include "gclust/annotate/traits.hpp"

namespace gclust {

/// Sets `score` and `score_p` in those of `rows` that test a binary column, or a frequent level against the rest.
void add_keyword_scores(std::vector<TraitTest>& rows, const ModuleGenes& genes, const SampleSheet& sheet,
                        const TraitOptions& options);

}  // namespace gclust

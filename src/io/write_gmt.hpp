#pragma once

#include <string>
#include <vector>

#include "gclust/annotate/gene_sets.hpp"
#include "io/output.hpp"

namespace gclust {

/// Writes one line for each set. A repeated gene gets the id that the user gave it.
void write_gmt(Output& output, const std::vector<GeneSet>& sets);

}  // namespace gclust

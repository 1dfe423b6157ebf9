#pragma once

#include <vector>

#include "clustering/modularity/graph.hpp"
#include "core/random.hpp"

namespace gclust {

/// One round of the Leiden scheme (Traag, Waltman and van Eck 2019): moves single nodes, then ever larger well-knit
/// parts of modules. Labels are below the graph's size. Returns whether anything moved.
bool move_at_all_levels(const WeightedGraph& graph, double resolution, std::vector<Index>& labels, Random& random);

}  // namespace gclust

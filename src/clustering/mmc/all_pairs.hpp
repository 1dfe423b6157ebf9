#pragma once

#include <vector>

#include "clustering/mmc/problem.hpp"

namespace gclust {

/// Q over all pairs.
double compute_exact_modularity(const Problem& problem, double sigma, std::vector<Index> labels);

/// Moves single genes, judged over all pairs, until none would gain a noticeable share of its own degree. Returns Q.
double refine_gene_assignments(const Problem& problem, double sigma, std::vector<Index>& labels);

}  // namespace gclust

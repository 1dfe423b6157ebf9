#pragma once

#include "gclust/core/partition.hpp"
#include "gclust/core/table.hpp"

namespace gclust::test {

/// MMC's modularity matrix over its total weight, by plain loops in double precision. The table must have no gaps.
Matrix make_modularity_matrix(const Table& table, double sigma);

/// The sum of that matrix over the pairs within each module.
double compute_reference_modularity(const Matrix& b, const Partition& partition);

/// The highest modularity of any partition. It takes 3^n steps, so it suits up to about 16 genes.
double find_exact_optimum(const Matrix& b);

}  // namespace gclust::test

#pragma once

#include <span>

#include "gclust/core/partition.hpp"
#include "gclust/core/table.hpp"

namespace gclust {

/// The samples of `table` on the eigengenes of `reference`, which has the same rows; row m - 1 is module m. Each gene
/// is standardised by its mean and deviation in `reference`, and weighted by its `membership` there. A missing value
/// counts as that mean. With `removes_offset`, the median difference between the genes' means is subtracted first.
Matrix project_eigengenes(const TableView& table, const TableView& reference, const Partition& partition,
                          std::span<const double> membership, bool removes_offset);

}  // namespace gclust

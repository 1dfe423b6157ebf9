#pragma once

#include "gclust/core/table.hpp"

namespace gclust {

/// How the rows of one gene are combined: the row with the highest mean, their mean, or their sum.
enum class Collapse { none, highest, mean, sum };

/// One row for each symbol, in order of first appearance. A row without a symbol is keyed by its id. A mean skips
/// missing values, and a sum propagates them. A tie for the highest goes to the earlier id.
Table collapse_genes(const Table& table, const std::vector<std::string>& symbols, Collapse how);

}  // namespace gclust

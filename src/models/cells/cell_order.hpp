#pragma once

#include "gclust/core/table.hpp"

namespace gclust {

/// The permutation that sorts the cells by name, so that rounding does not depend on the file's column order. It is the
/// identity if there are too many cells to copy.
std::vector<Index> order_cells(const std::vector<std::string>& names);

/// The table as a sparse view, with its cells in that order.
TableView reorder_cells(const TableView& counts, const std::vector<Index>& order);

}  // namespace gclust

#pragma once

#include <span>

#include "gclust/core/table.hpp"

namespace gclust {

/// Whether the table is one of single cells or spots: hundreds of columns of low counts, mostly in genes that are often
/// zero, or a plate of high counts with `has_cell_like_dropout`. In bulk data an expressed gene is detected in nearly
/// all samples. A table of taxa is bulk data.
bool is_single_cells(const TableView& table);

/// Whether the columns have thousands of detected genes, among them shared housekeeping genes, and yet many of those
/// genes are often zero. `nonzero_counts` has an element for each gene.
bool has_cell_like_dropout(std::span<const std::size_t> nonzero_counts, std::size_t column_count);

}  // namespace gclust

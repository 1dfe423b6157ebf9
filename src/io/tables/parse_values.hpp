#pragma once

#include "gclust/io/read_table.hpp"
#include "io/layout/table_layout.hpp"

namespace gclust::io {

/// Parses the rows of the layout in parallel. Text columns become annotation; any other field that is neither a number
/// nor missing throws DataError.
LoadedTable parse_values(const Grid& grid, TableLayout& layout, const ReadOptions& options);

}  // namespace gclust::io

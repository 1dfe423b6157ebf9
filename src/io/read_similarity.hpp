#pragma once

#include "gclust/io/read_table.hpp"

namespace gclust {

/// Reads a square matrix whose rows and columns name the same genes; the columns are put in the order of the rows.
/// Refuses one that is not symmetric up to rounding, and makes it exactly so.
LoadedTable read_similarity(const std::string& path, const ReadOptions& options = {});

/// The options with which the table of such a matrix is read.
ReadOptions get_similarity_options(ReadOptions options);

/// What `read_similarity` makes of that table.
LoadedTable to_similarity(LoadedTable loaded);

}  // namespace gclust

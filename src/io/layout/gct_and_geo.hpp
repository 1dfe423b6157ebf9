#pragma once

#include <optional>

#include "io/layout/table_layout.hpp"

// Formats that declare the position or size of their table.
namespace gclust::io {

/// The frame and roles that line 2 of a GCT file declares; empty for another format.
std::optional<TableLayout> find_gct_table(const Grid& grid);

/// Whether the text starts as GEO's SOFT files do.
bool is_soft(std::string_view text);

/// Refuses a GEO file that is cut short or has no values, and drops the rows of a SOFT file around its table.
void extract_geo_table(Grid& grid);

/// A count on a line that declares sizes.
std::size_t parse_declared_count(std::string_view field, std::size_t line);

}  // namespace gclust::io

#pragma once

#include <optional>

#include "io/layout/table_layout.hpp"

namespace gclust::io {

/// The frame and roles of an Olink wide export or a SomaScan ADAT file; empty for another format. Both have samples in
/// rows, below one labelled row for each attribute of the assays.
std::optional<TableLayout> find_assay_table(const Grid& grid);

}  // namespace gclust::io

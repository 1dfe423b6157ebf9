#pragma once

#include <string_view>

#include "gclust/core/table.hpp"

namespace gclust::io {

enum class Orientation { genes_in_rows, unknown, weakly_samples_in_rows, samples_in_rows };

/// `id_heading` is the heading of the row names. `has_design_heading`: some column is named like `Treatment`.
Orientation detect_orientation(const TableView& table, std::string_view id_heading, bool has_design_heading);

/// Whether the columns of a sparse view seem to be genes, by its values alone.
bool has_genes_in_columns(const MatrixView& sparse);

}  // namespace gclust::io

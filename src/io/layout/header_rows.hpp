#pragma once

#include "gclust/core/matrix.hpp"
#include "io/delimited/frame.hpp"
#include "io/layout/tool_layouts.hpp"

namespace gclust::io {

/// Whether the header looks like a gene's row.
bool is_header_data(const Grid& grid, const TableFrame& frame);

/// Sets aside the rows that are not genes: class labels and units below the header, the counters of read counting
/// programs, and totals.
void remove_non_gene_rows(const Grid& grid, const ReadOptions& options, TableFrame& frame);

/// Removes the rows that match any of `filters`, and reports them by their field in `id_column`.
void remove_filtered_rows(const Grid& grid, std::span<const RowFilter> filters, std::size_t id_column,
                          TableFrame& frame);

/// Reports that `rows` were set aside as `description`: in a warning if any contains numbers, otherwise in a note.
void report_ignored_rows(const Grid& grid, std::span<const Row> rows, std::string_view description, TableFrame& frame,
                         std::size_t id_column = 0);

/// The columns' names, with those in quotes left empty if the header starts as those that gclust writes. In such a
/// table, quotes around a name such as `Length` or `N_unmapped` say that it is a sample's or a gene's after all.
Fields get_unquoted_names(const Grid& grid, const TableFrame& frame);

}  // namespace gclust::io

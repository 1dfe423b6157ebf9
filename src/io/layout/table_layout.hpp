#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gclust/core/matrix.hpp"
#include "gclust/io/read_table.hpp"
#include "io/delimited/frame.hpp"
#include "io/layout/tool_layouts.hpp"

namespace gclust::io {

/// The positions of the ids and values of an expression table, detected from its headings and leading rows.
struct TableLayout {
    TableFrame frame;  // without the rows that are not genes
    ColumnRoles roles = {};
    std::size_t id_column = 0;
    std::vector<Index> value_columns = {};  // ascending; parsing may still find text in some
    std::vector<Index> annotation = {};     // excluded by heading or content
    std::vector<Index> skipped = {};        // excluded by an option
    std::optional<std::size_t> symbol_column = {};
    Fields column_symbols = {};         // for each column, if the format has samples in rows and declares symbols
    bool has_samples_in_rows = false;   // by the format or by `ReadOptions::transpose`
    bool has_row_numbers = false;       // in the first column
    bool ids_are_ranges = false;        // built from the chromosome in `id_column` and the two columns after it
    bool are_columns_explicit = false;  // an option or the format defines the value columns
};

TableLayout detect_table_layout(const Grid& grid, const ReadOptions& options);

/// The column of gene symbols, other than `layout.id_column`.
std::optional<std::size_t> find_table_symbol_column(const Grid& grid, const TableLayout& layout);

/// A column's name, or "column 3" if it has none.
std::string format_column_label(const TableFrame& frame, std::size_t column);

/// Says where the ids came from and which columns were set aside: in a warning, if any holds numbers.
void report_columns(const Grid& grid, const TableLayout& layout, LoadedTable& loaded);

}  // namespace gclust::io

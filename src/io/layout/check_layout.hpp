#pragma once

#include "gclust/io/read_options.hpp"
#include "gclust/io/read_table.hpp"
#include "io/layout/table_layout.hpp"

namespace gclust::io {

/// Throws DataError if the rows or columns of `loaded`, not yet transposed, do not match the detected `layout`.
void check_layout(const Grid& grid, const TableLayout& layout, const LoadedTable& loaded, const ReadOptions& options);

/// A table's columns of numbers as they stand, in a file or in memory.
struct RawValueColumns {
    const TableView& table;
    std::span<const std::size_t> column_numbers;  // among all the columns, from 1
    std::string_view id_heading;                  // the heading of the ids
    std::span<const std::string> unquoted_names;  // a column whose entry differs from its name is exempt
    bool are_explicit;                            // an option or the format defines the value columns
    bool has_design_heading = false;              // any column, numeric or not, is named like `Treatment`
};

/// The part of `check_layout` that needs no file.
void check_values_layout(const RawValueColumns& input, const ReadOptions& options);

/// The samples of a table that the reader would doubt, unless their names are in quotes.
std::vector<bool> find_ambiguous_samples(const TableView& table);
std::vector<bool> find_ambiguous_names(std::span<const std::string> samples);

}  // namespace gclust::io

#pragma once

#include <string>
#include <vector>

#include "io/delimited/grid.hpp"

namespace gclust::io {

/// The header and the rows of a table, without the titles, comments and footnotes around them.
struct TableFrame {
    Fields names;                 // one for each column; empty where the header leaves it out
    std::size_t header_line = 0;  // 0 without a header
    std::vector<Row> rows = {};
    std::vector<std::string> notes = {};
    std::vector<std::string> warnings = {};
    std::vector<std::string> numeric_rows = {};  // ids of the ignored rows that contain numbers
};

/// Detects the header, unless `options.header_line` or `options.no_header` is set.
TableFrame find_frame(const Grid& grid, const ReadOptions& options = {});

/// Throws DataError if `row` has fewer fields than `frame` has columns, or a non-empty field beyond them.
void check_field_count(const Grid& grid, const TableFrame& frame, const Row& row);

/// Splits the first few of `rows`, which are the input of layout detection.
std::vector<Fields> split_leading_rows(const Grid& grid, std::span<const Row> rows);

}  // namespace gclust::io

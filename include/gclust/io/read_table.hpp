#pragma once

#include <string>
#include <vector>

#include "gclust/core/table.hpp"
#include "gclust/io/read_options.hpp"

namespace gclust {

/// A `Table` or a `TableView`, with the reader's diagnostics.
template <class Form>
struct TableAsRead {
    Form table;
    std::vector<std::string> notes;     // what was set aside
    std::vector<std::string> warnings;  // what the user should check

    // Where the values stand in the file, counted from 1. Genes have lines and samples have columns, or the reverse if
    // the table was transposed. Both are empty for a sparse matrix.
    std::vector<std::size_t> lines = {};
    std::vector<std::size_t> columns = {};
    bool transposed = false;

    /// From the table's own column of symbols: one for each gene, and empty where it has none. Empty without that
    /// column.
    std::vector<std::string> symbols = {};
    /// The rows and columns that hold numbers, but were set aside unasked.
    std::vector<std::string> set_aside_rows = {};
    std::vector<std::string> set_aside_columns = {};

    /// "line 9, column 6 (ctrl_t5)", for a message about one value.
    std::string format_location(std::size_t gene, std::size_t sample) const;
};

/// `from` with another form of the same table.
template <class To, class From>
TableAsRead<To> replace_table(TableAsRead<From>&& from, To table) {
    return {std::move(table),        std::move(from.notes),          std::move(from.warnings),
            std::move(from.lines),   std::move(from.columns),        from.transposed,
            std::move(from.symbols), std::move(from.set_aside_rows), std::move(from.set_aside_columns)};
}

using LoadedTable = TableAsRead<Table>;

/// Reads an expression table from a file, or from standard input if `path` is "-". For single cells, `open_table`
/// spares the memory of the zeros.
LoadedTable read_table(const std::string& path, const ReadOptions& options = {});

/// The files that would be read for `path`: a sparse matrix has three.
std::vector<std::string> list_table_files(const std::string& path);

}  // namespace gclust

#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "gclust/core/column.hpp"
#include "gclust/core/table.hpp"
#include "io/output.hpp"

namespace gclust {

/// Writes the given `rows` of `columns` as TSV, in that order.
void write_columns(Output& output, const std::vector<Column>& columns, std::span<const Index> rows);
void write_columns(Output& output, const std::vector<Column>& columns);

/// Writes an expression table as TSV, under the heading `gene`.
void write_table(Output& output, const TableView& table);

/// The same lines as text, each with its line end.
std::string format_header_line(std::span<const std::string> columns);
std::string format_gene_line(const Table& table, Index gene);

/// For a matrix too large to hold: its header line, and then any number of bands of rows. `row(i)` gives the values of
/// `genes[i]`, and is called from several threads.
void write_header(Output& output, std::span<const std::string> columns);
void write_rows(Output& output, std::span<const std::string> genes,
                const std::function<std::span<const float>(std::size_t)>& row);

}  // namespace gclust

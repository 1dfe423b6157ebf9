#pragma once

#include <span>
#include <string>
#include <vector>

#include "gclust/core/matrix_view.hpp"

namespace gclust {

/// An expression table: genes in rows, samples in columns. Each value is finite or `missing`.
struct Table {
    std::vector<std::string> genes;
    std::vector<std::string> samples;
    Matrix values;
};

/// An expression table whose values may have any storage, or be computed on read.
struct TableView {
    TableView() = default;
    /// Throws a DataError unless there is a name for each row and column.
    TableView(std::vector<std::string> gene_names, std::vector<std::string> sample_names, MatrixView view);
    /// Copies the names, and shares the values.
    TableView(const Table& table);  // NOLINT(google-explicit-constructor)

    std::vector<std::string> genes;
    std::vector<std::string> samples;
    MatrixView values;
};

/// A copy of all the values.
Table to_table(TableView table);

/// Selecting from a view returns a view; selecting from a table returns a copy.
TableView select_genes(const TableView& table, std::span<const Index> genes);
TableView select_samples(const TableView& table, std::span<const Index> samples);
Table select_genes(const Table& table, std::span<const Index> genes);
Table select_samples(const Table& table, std::span<const Index> samples);
Table transpose_table(const Table& table);

/// The positions of `names` in byte order. Working in this order makes results independent of the order of a file.
std::vector<Index> order_by_name(const std::vector<std::string>& names);

}  // namespace gclust

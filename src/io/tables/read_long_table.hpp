#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "gclust/io/read_table.hpp"
#include "io/delimited/grid.hpp"

// Long tables have one row for each pair of a gene and a sample.
namespace gclust::io {

struct LongColumns {
    std::size_t gene;
    std::size_t sample;
    std::size_t value;
};

/// The indices of `options.long_columns` among `names`.
LongColumns resolve_long_columns(const Fields& names, const ReadOptions& options);

/// `rows` has one column of values, and each row's gene id, line and, optionally, symbol. `samples` has each row's
/// sample. Genes and samples keep the order of their first rows, and absent pairs are missing. Throws DataError if a
/// pair has two different values.
LoadedTable pivot_long_table(LoadedTable rows, const std::vector<std::string>& samples, const ReadOptions& options);

LoadedTable read_long_table(const Grid& grid, const ReadOptions& options);

}  // namespace gclust::io

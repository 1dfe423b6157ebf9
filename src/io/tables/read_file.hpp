#pragma once

#include <functional>
#include <variant>

#include "io/sparse/sparse_file.hpp"

namespace gclust::io {

/// Reads one file by its contents, and gives its rows and columns distinct names. Errors do not name the file.
std::variant<LoadedTable, SparseTable> read_file(const std::string& file, const ReadOptions& options,
                                                 StorageMode storage_mode);

/// `apply_options`, and then distinct names.
SparseTable finalize_sparse_table(SparseFile file, const ReadOptions& options);

/// A file, or a table in memory.
struct TableSource {
    std::string name;                                                    // the path of a file
    std::function<SparseTable(const ReadOptions&)> open_in_memory = {};  // null for a file
};
/// `open_tables` for any sources.
std::vector<OpenedTable> open_table_sources(const std::vector<TableSource>& sources, const ReadOptions& options);

/// Refuses a value that is infinite. NaN is a gap.
Matrix read_dense_values(const SparseTable& sparse);

[[noreturn]] void throw_multiple_matrices(const std::vector<std::string>& files);

}  // namespace gclust::io

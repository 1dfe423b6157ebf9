#pragma once

#include <string>

#include "io/compression/bytes.hpp"
#include "io/sparse/sparse_file.hpp"

// A sparse matrix with its genes and cells named in two files beside it, as 10x Genomics' Cell Ranger writes them.
namespace gclust::io {

/// Reads the matrix `bytes`, which came from `path`, a piece at a time. Absent entries are 0.
SparseFile read_matrix_market(const Bytes& bytes, const std::string& path, const ReadOptions& options,
                              StorageMode storage_mode);

}  // namespace gclust::io

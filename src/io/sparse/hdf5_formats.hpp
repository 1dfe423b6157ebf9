#pragma once

#include "io/hdf5/node.hpp"
#include "io/sparse/sparse_file.hpp"

namespace gclust::io {

/// Reads an HDF5 file in the format that its contents show.
SparseFile read_hdf5(const std::string& path, const ReadOptions& options, StorageMode storage_mode);

SparseFile read_anndata(const hdf5::Node& root, const std::string& path, const ReadOptions& options,
                        StorageMode storage_mode);

}  // namespace gclust::io

#pragma once

#include <string>

#include "io/sparse/sparse_file.hpp"

namespace gclust::io {

/// Adds the embedding `spatial` to the matrix of a Visium or Visium HD run, which was read from `path`.
/// Leaves any other unchanged.
void add_spot_positions(SparseFile& file, const std::string& path, const ReadOptions& options);

}  // namespace gclust::io

#pragma once

#include <string>
#include <vector>

namespace gclust::commands {

/// If `path` is a directory or ends in a slash: the matrix, the features, the barcodes and the cells' sheet in it.
/// Otherwise empty.
std::vector<std::string> list_cell_directory_files(const std::string& path);

}  // namespace gclust::commands

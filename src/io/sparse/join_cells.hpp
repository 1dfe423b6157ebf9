#pragma once

#include "io/open_table.hpp"

namespace gclust::io {

/// The cells of several samples side by side, with the genes that all have. `files` names each part's file.
OpenedTable join_cells(std::span<const OpenedTable> parts, const std::vector<std::string>& files);

}  // namespace gclust::io

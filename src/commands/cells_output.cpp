#include "commands/cells_output.hpp"

#include <filesystem>

namespace gclust::commands {

std::vector<std::string> list_cell_directory_files(const std::string& path) {
    const std::filesystem::path directory = path;
    if (std::error_code absent; !path.ends_with('/') && !std::filesystem::is_directory(directory, absent)) return {};
    return {directory / "matrix.mtx.gz", directory / "features.tsv.gz", directory / "barcodes.tsv.gz",
            directory / "cells.tsv"};
}

}  // namespace gclust::commands

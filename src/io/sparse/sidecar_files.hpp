#pragma once

#include <optional>
#include <string>

// The files that accompany a matrix. Pipelines and GEO add words to their names, and may compress any of them.
namespace gclust::io {

/// The files that name the genes and cells of a Matrix Market file.
struct NameFiles {
    std::string features;
    std::string barcodes;
    bool has_cells_in_rows = false;  // by its writer's convention, which decides only for a square matrix
};

/// Throws a DataError if either is absent.
NameFiles find_name_files(const std::string& matrix);

/// Space Ranger's tissue_positions.csv or tissue_positions_list.csv.
std::optional<std::string> find_positions_file(const std::string& matrix);

}  // namespace gclust::io

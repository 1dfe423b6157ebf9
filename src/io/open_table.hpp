#pragma once

#include <string>
#include <vector>

#include "gclust/io/read_table.hpp"
#include "io/sample_details.hpp"

namespace gclust {

struct OpenedTable : TableAsRead<TableView> {
    bool is_cells = false;  // as `is_single_cells` judges it
    SampleDetails details = {};
};

/// Opens whatever `read_table` reads. Single cells in an .h5ad, an .h5 or a Matrix Market file come as a sparse view,
/// and are never made dense. Such a view may read from the file, and throws a DataError if it meets damage there.
/// A folder of several samples' cells is joined as by `open_tables`.
OpenedTable open_table(const std::string& path, const ReadOptions& options = {});

/// A table for each path, unless all hold single cells. Those are joined into one table of the genes that all have,
/// with each cell's name after its sample's, and with a column `sample` among the details.
std::vector<OpenedTable> open_tables(const std::vector<std::string>& paths, const ReadOptions& options = {});

/// Whether the path is an HDF5 file, a Matrix Market file beside its names, or a folder of such.
bool is_matrix_file(const std::string& path);

}  // namespace gclust

#pragma once

#include "io/delimited/grid.hpp"
#include "io/open_table.hpp"
#include "io/sparse/sparse_matrix.hpp"

namespace gclust::io {

/// Whether the caller densifies the table, so that an oversized one is rejected before its values are read.
enum class StorageMode { dense, view };

void check_declared_size(double genes, double cells, StorageMode storage_mode);

/// The columns of text that describe a file's genes. The first has the ids, unless the user names another.
struct GeneColumns {
    Fields headings;
    std::vector<Fields> columns;
};

/// The format-independent contents of a single-cell file.
struct SparseFile {
    SparseMatrix matrix = {};
    GeneColumns genes = {};
    Fields cells = {};
    SampleDetails details = {};
    std::vector<std::string> notes = {};
    std::vector<std::string> warnings = {};
};

/// A table whose view is sparse, until it is known whether it holds cells.
struct SparseTable {
    OpenedTable opened;
    std::function<Matrix()> to_dense;  // the same values in full precision
};

/// Applies gene naming, cell selection and transposition from `options`. Throws for options that apply only to text.
SparseTable apply_options(SparseFile file, const ReadOptions& options);

}  // namespace gclust::io

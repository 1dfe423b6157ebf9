#pragma once

#include <cstdint>
#include <limits>

#include "gclust/core/progress.hpp"
#include "gclust/core/table.hpp"
#include "io/output.hpp"
#include "io/sample_details.hpp"

// Both write a sparse view a block at a time, in the same bytes for any number of threads.
namespace gclust {

/// An .h5ad with X in CSR form, compressed by gzip. `details` become obs and obsm, and any `symbols` a column of var.
/// The output must be an ordinary file. Past `max_int32_entries` entries, `indices` and `indptr` are int64.
void write_anndata(Output& output, const TableView& table, const SampleDetails& details,
                   const std::vector<std::string>& symbols = {}, const Progress& progress = {},
                   std::int64_t max_int32_entries = std::numeric_limits<std::int32_t>::max());

/// The three files of a directory as Cell Ranger writes it. The values must be counts.
void write_matrix_market(Output& matrix, Output& features, Output& barcodes, const TableView& table,
                         const Progress& progress = {});

}  // namespace gclust

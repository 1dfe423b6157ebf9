#pragma once

#include <cstdint>

#include "bindings/value.hpp"
#include "io/sparse/sparse_file.hpp"

namespace gclust::bindings {

/// An expression table in memory, checked and named as a file's would be. It is a record of:
///
/// - `layers`, by name. Each has the names of its `rows` and `columns`, if any, and its values as a `dense` array, a
///   `sparse` matrix or a `frame`. A plain table has one layer. A layer may have a `warning`.
/// - `first_number`, from which rows and columns without names are counted.
/// - `corner`, the heading of the rows' names.
///
/// An AnnData, a SummarizedExperiment or a Seurat object also has:
///
/// - `genes_in` "rows" or "columns".
/// - `sheet`, a frame that describes the samples, and `maps`, their coordinates by name.
/// - In each layer `genes`, a frame that describes those, and `is_main` or `is_raw` where that holds. A layer that
///   could not be converted has only an `error`, which is reported if the layer is selected.
io::SparseTable open_memory_table(const Value& table, const ReadOptions& options);

/// The genes or the samples of a table in memory.
struct Axis {
    Texts names;
    bool is_unnamed = false;         // gclust generated `names`
    bool has_default_names = false;  // gclust or AnnData generated `names`
};

enum class AxisKind : std::uint8_t { genes, samples };

/// Reads only the names, not the values.
Axis get_axis(const Value& table, AxisKind kind, const ReadOptions& options);

}  // namespace gclust::bindings

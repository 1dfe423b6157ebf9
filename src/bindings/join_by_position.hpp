#pragma once

#include "bindings/tables.hpp"
#include "bindings/value.hpp"

// After a sort or a filter, R and pandas keep a frame's old row numbers as its index, and an array has no index to
// keep. These functions prevent a join on such stale numbers. Each returns `frame` with the `row_names` to join on.
namespace gclust::bindings {

/// A sheet is joined to unnamed samples by position. Throws `DataError` where that, or the id column, is ambiguous.
Value align_sheet(Value frame, const Axis& samples);

/// A vector with one label for each unnamed gene is joined by position. Throws `DataError` where that is ambiguous.
Value align_module_labels(Value frame, const Axis& genes);

}  // namespace gclust::bindings

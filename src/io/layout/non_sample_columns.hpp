#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gclust/core/table.hpp"

// Columns of numbers that are not measurements, found by their values and whatever their headings.
namespace gclust::io {

struct NonSampleColumn {
    Index column;
    std::string_view reason;
};

/// Those of `columns` that cannot be samples beside the others. A sample may be shallow, noisy or failed, so a column
/// is foreign only if its name is unlike the samples' and its numbers are of another kind.
std::vector<NonSampleColumn> find_non_sample_columns(const MatrixView& values, const std::vector<std::string>& names,
                                                     std::span<const Index> columns);

/// In a table whose columns are genes: those at either edge that number groups or days among measured values.
std::vector<NonSampleColumn> find_design_columns(const TableView& table);

}  // namespace gclust::io

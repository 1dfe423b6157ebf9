#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gclust/io/read_options.hpp"
#include "io/delimited/grid.hpp"
#include "io/layout/tool_layouts.hpp"

// The columns that the user names.
namespace gclust::io {

/// The position of the column with this name, or this number from 1. `option` is for the message.
std::size_t resolve_column(const Fields& names, const std::string& name_or_number, std::string_view option);

enum class ColumnSelection { unspecified, skipped, by_pattern, by_name };

/// What `sample_columns` and `skip_columns` say of each column. Refuses a pattern that fits none.
std::vector<ColumnSelection> resolve_column_selections(const Fields& names, const ReadOptions& options);

/// Whether a column that was not skipped holds values.
bool is_value_column(ColumnRole role, ColumnSelection selection);

}  // namespace gclust::io

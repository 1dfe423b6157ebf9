#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gclust/core/matrix.hpp"

// The headings by which the tables of particular programs are known.
namespace gclust::io {

enum class ColumnRole {
    value,
    annotation,     // never a sample, even if it holds numbers
    other_measure,  // the program's samples are in other columns, unless the user says otherwise
};

/// Excludes the rows whose field in `column` matches the glob `pattern`.
struct RowFilter {
    std::size_t column;
    std::string pattern;
};

/// What a table's headings imply about its columns.
struct ColumnRoles {
    std::vector<ColumnRole> of_column;
    std::string_view program = {};
    std::optional<std::size_t> ids = {};
    std::optional<std::size_t> symbols = {};
    std::vector<RowFilter> row_filters = {};
    bool has_explicit_samples = false;  // the format defines the value columns
    bool zero_is_missing = false;
    bool is_one_sample = false;
    bool sums_repeated_ids = false;
};

ColumnRoles find_column_roles(std::span<const std::string> headings);

/// Whether `name` matches a pattern with the shell's `*`, `?` and `[...]`.
bool matches_glob(const std::string& name, const std::string& pattern);

}  // namespace gclust::io

#pragma once

#include <cstddef>
#include <string_view>

namespace gclust::io {

inline constexpr std::size_t max_rows = 10'000'000;
inline constexpr std::size_t max_columns = 10'000'000;
inline constexpr double max_values = 4e9;
inline constexpr std::size_t max_line_bytes = 256'000'000;

/// Throws if `rows` or `columns` exceeds its limit.
void check_table_dimensions(double rows, double columns);

/// Throws if the table exceeds a limit or the available memory.
void check_table_size(double rows, double columns);

/// Throws if the last line of `text` exceeds `max_line_bytes`. Any character of `line_ends` terminates a line.
void check_last_line(std::string_view text, std::string_view line_ends);

}  // namespace gclust::io

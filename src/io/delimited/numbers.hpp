#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "io/delimited/grid.hpp"

namespace gclust::io {

/// Whether `field` is a number with either decimal mark.
bool is_any_number(std::string_view field);

/// Whether it has nothing but digits.
bool is_unsigned_integer(std::string_view field);

/// Whether it is a number, or something that stands where one should, such as `<LOD`, `#DIV/0!`, `Inf` or `12%`.
bool is_number_like(std::string_view field);

bool is_infinite(std::string_view field);

/// Returns a number such as 1,234.5 or 1 234 without its thousands separators. A single comma or point with no decimals
/// after it counts as one only if `is_certain`.
std::optional<std::string> strip_thousands_separators(std::string_view field, char decimal, bool is_certain);

/// Detects the decimal mark of `rows`, ignoring their first field. Throws DataError if it is ambiguous.
char find_decimal_mark(const Grid& grid, std::span<const Row> rows);

/// Throws DataError for a field such as 1,234.
[[noreturn]] void throw_ambiguous_decimal_mark(std::string_view field, std::size_t line);

}  // namespace gclust::io

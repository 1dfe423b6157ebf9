#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace gclust {

/// Removes leading and trailing spaces, including no-break spaces.
std::string_view trim_spaces(std::string_view text);

/// Changes ASCII letters only, whatever the locale.
std::string to_lower_case(std::string_view text);

/// Whether `field` is empty, a common missing-value marker (NA, NaN, NULL, ...), or one of `extra_markers`.
bool is_missing(std::string_view field, std::span<const std::string> extra_markers = {});

/// Parses `field` as a finite number with `decimal` as the decimal mark. Surrounding spaces are ignored.
std::optional<double> parse_number(std::string_view field, char decimal = '.');

}  // namespace gclust

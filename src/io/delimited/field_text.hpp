#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/fields.hpp"

namespace gclust::io {

/// Returns the first 40 bytes of `text` without control characters, for use in a message.
std::string make_excerpt(std::string_view text);

/// The parts between any of `separators`, without the empty ones.
std::vector<std::string_view> split_nonempty(std::string_view text, std::string_view separators);

/// Two of these labels that differ only in letter case, spaces, a full stop or how an accent is stored.
std::optional<std::pair<std::string, std::string>> find_spelling_variants(const std::vector<std::string>& labels);

/// Appends `text` as a TSV field, with tabs and line ends replaced by spaces. It is quoted only if `quote` is set, or
/// if a reader would parse one of its quotes as the start of a quoted field.
void append_field(std::string& line, std::string_view text, bool quote = false);

}  // namespace gclust::io

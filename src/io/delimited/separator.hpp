#pragma once

#include <span>
#include <string_view>

namespace gclust::io {

/// Which of `candidates` separates the fields of some lines of a table. It is a tab if none does.
char find_separator(std::span<const std::string_view> lines, std::string_view candidates);

}  // namespace gclust::io

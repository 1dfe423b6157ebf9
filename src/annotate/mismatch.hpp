#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gclust {

/// Throws a DataError which says that two lists of names share none, or only `shared`, with examples of each.
[[noreturn]] void throw_mismatch(std::string_view what, std::string_view left_name,
                                 const std::vector<std::string>& left, std::string_view right_name,
                                 const std::vector<std::string>& right, std::size_t shared = 0,
                                 std::string_view remedy = "both must use the same names");

}  // namespace gclust

#pragma once

#include <span>
#include <string>
#include <string_view>

namespace gclust {

/// "a, b, c and 4 more", for messages.
std::string format_name_list(std::span<const std::string> names);

/// "1 gene", "2 genes".
std::string format_count(std::size_t count, std::string_view noun);

}  // namespace gclust

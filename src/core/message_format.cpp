#include "core/message_format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace gclust {

std::string format_name_list(std::span<const std::string> names) {
    const auto shown = names.first(std::min<std::size_t>(names.size(), 10));
    std::string text = fmt::format("{}", fmt::join(shown, ", "));
    if (shown.size() < names.size()) text += fmt::format(" and {} more", names.size() - shown.size());
    return text;
}

std::string format_count(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gclust

#include "core/fields.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace gclust {

std::string_view trim_spaces(std::string_view text) {
    constexpr std::string_view no_break = "\u00a0";
    while (text.starts_with(' ') || text.starts_with(no_break)) text.remove_prefix(text.front() == ' ' ? 1 : 2);
    while (text.ends_with(' ') || text.ends_with(no_break)) text.remove_suffix(text.back() == ' ' ? 1 : 2);
    return text;
}

std::string to_lower_case(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return lower;
}

bool is_missing(std::string_view field, std::span<const std::string> extra_markers) {
    constexpr std::array<std::string_view, 11> spellings{"nan", "-nan", "n/a", "#n/a", "null",   "none",
                                                         ".",   "<na>", "\\n", "na",   "missing"};
    field = trim_spaces(field);
    if (field.empty() || field == "NA" || std::ranges::count(extra_markers, field) > 0) return true;
    return field.size() <= 7 && std::ranges::count(spellings, to_lower_case(field)) > 0;
}

std::optional<double> parse_number(std::string_view field, char decimal) {
    field = trim_spaces(field);
    double sign = 1;
    if (constexpr std::string_view minus = "\u2212"; field.starts_with(minus) || field.starts_with('+')) {
        sign = field.starts_with('+') ? 1 : -1;
        field.remove_prefix(sign > 0 ? 1 : minus.size());
        if (field.starts_with('-')) return {};
    }
    double value = 0;
    const char* const end = field.data() + field.size();
    const auto [stop, error] = fast_float::from_chars_advanced(
        field.data(), end, value, fast_float::parse_options(fast_float::chars_format::general, decimal));
    if (error != std::errc() || stop != end || !std::isfinite(value)) return {};
    return sign * value;
}

}  // namespace gclust

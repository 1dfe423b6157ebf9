#include "io/delimited/field_text.hpp"

#include <algorithm>
#include <unordered_map>

#include "io/composed.hpp"

namespace gclust::io {

std::string make_excerpt(std::string_view text) {
    std::size_t length = std::min<std::size_t>(text.size(), 40);
    while (length < text.size() && (text[length] & 0xc0) == 0x80) ++length;
    std::string shown(text.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char character) { return character < ' '; }, ' ');
    return length < text.size() ? shown + "..." : shown;
}

std::vector<std::string_view> split_nonempty(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> parts;
    for (std::size_t begin = 0; begin < text.size();) {
        const std::size_t end = std::min(text.find_first_of(separators, begin), text.size());
        if (end > begin) parts.emplace_back(text.substr(begin, end - begin));
        begin = end + 1;
    }
    return parts;
}

std::optional<std::pair<std::string, std::string>> find_spelling_variants(const std::vector<std::string>& labels) {
    std::unordered_map<std::string, std::string> spelling;
    for (const std::string& label : labels) {
        std::string normalized = to_lower_case(normalize_unicode(label));
        std::erase_if(normalized, [](char character) { return character == ' ' || character == '_'; });
        if (normalized.ends_with('.')) normalized.pop_back();
        if (const auto [first, is_new] = spelling.emplace(normalized, label); !is_new)
            return std::pair(first->second, label);
    }
    return {};
}

void append_field(std::string& line, std::string_view text, bool quote) {
    const std::size_t quotes = std::ranges::count(text, '"');
    quote = quote || quotes % 2 == 1 || (quotes > 0 && text[text.find_first_not_of(" \t\r\n")] == '"');
    if (quote) line += '"';
    for (const char character : text) {
        line += character == '\t' || character == '\n' || character == '\r' ? ' ' : character;
        if (quote && character == '"') line += '"';
    }
    if (quote) line += '"';
}

}  // namespace gclust::io

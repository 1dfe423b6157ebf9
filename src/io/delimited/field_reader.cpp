#include "io/delimited/field_reader.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>

#include "io/delimited/field_text.hpp"

namespace gclust::io {

std::size_t find_closing_quote(std::string_view text, std::size_t from) {
    std::size_t quote = text.find('"', from);
    while (quote != std::string_view::npos && text.substr(quote).starts_with("\"\"")) quote = text.find('"', quote + 2);
    return quote;
}

std::string_view FieldReader::read_field() {
    while (cursor_ != end_ && *cursor_ == ' ') ++cursor_;
    const std::string_view rest(cursor_, end_ - cursor_);
    const auto find_field_end = [&](std::size_t from) { return std::min(rest.size(), rest.find(separator_, from)); };
    const std::size_t close = rest.starts_with('"') ? find_closing_quote(rest, 1) : 0;
    was_unclosed_ = close == std::string_view::npos;
    was_quoted_ =
        close > 0 && !was_unclosed_ && trim_spaces(rest.substr(close + 1, find_field_end(close) - close - 1)).empty();
    const std::size_t length = find_field_end(was_quoted_ ? close : 0);
    advance_past_field(cursor_ + length);

    const std::string_view field = was_quoted_ ? rest.substr(1, close - 1) : rest.substr(0, length);
    const auto is_break = [](char character) { return character == '\t' || character == '\n' || character == '\r'; };
    const auto is_escape = [&](char character) { return was_quoted_ && character == '"'; };
    if (std::ranges::none_of(field, [&](char character) { return is_break(character) || is_escape(character); }))
        return trim_spaces(field);
    unescaped_.clear();
    for (std::size_t i = 0; i < field.size(); ++i) {
        if (is_escape(field[i]) || field.substr(i).starts_with("\r\n")) ++i;
        unescaped_ += is_break(field[i]) ? ' ' : field[i];
    }
    return trim_spaces(unescaped_);
}

const char* FieldReader::scan_long_number(const char* start, char decimal, double& value) const {
    const auto [stop, error] = fast_float::from_chars_advanced(
        start, end_, value, fast_float::parse_options(fast_float::chars_format::general, decimal));
    return error == std::errc() && std::isfinite(value) ? stop : nullptr;
}

}  // namespace gclust::io

#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace gclust::io {

/// Iterates over the fields of one row, quoted as in RFC 4180. A quote that does not enclose a whole field is literal.
/// If `separator` is a space, consecutive spaces count as one.
class FieldReader {
public:
    FieldReader(std::string_view row, char separator)
        : cursor_(row.data()), end_(row.data() + row.size()), separator_(separator) {}

    bool is_done() const { return done_; }

    /// Returns the next field, unquoted and trimmed, with tabs and line ends replaced by spaces. Valid until the next
    /// call.
    std::string_view read_field();
    /// Whether the field returned by `read_field` was quoted.
    bool was_quoted() const { return was_quoted_; }
    /// Whether it began with a quote that the row never closes.
    bool was_unclosed() const { return was_unclosed_; }

    /// Consumes the next field if it is exactly one number. This is the hot path of table parsing.
    bool read_number(char decimal, double& value) {
        const bool quoted = cursor_ != end_ && *cursor_ == '"';
        const char* stop = scan_number(cursor_ + quoted, quoted || decimal != separator_ ? decimal : '\0', value);
        if (stop == nullptr || (quoted && (stop == end_ || *stop++ != '"'))) return false;
        if (stop != end_ && *stop != separator_) return false;
        advance_past_field(stop);
        return true;
    }

private:
    /// Up to 15 digits and their power of ten are exact as doubles, so one division rounds correctly.
    const char* scan_number(const char* start, char decimal, double& value) const {
        static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                       1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
        static constexpr std::array<double, 2> signs{1, -1};
        if (start == end_) return nullptr;
        const bool negative = *start == '-';
        const char* at = start + negative;
        std::uint64_t digits = 0;
        const auto consume_digits = [&] {
            const char* const first = at;
            for (; at != end_ && *at >= '0' && *at <= '9'; ++at) digits = 10 * digits + (*at - '0');
            return static_cast<std::size_t>(at - first);
        };
        const std::size_t integer_digits = consume_digits();
        if (integer_digits == 0) return nullptr;
        std::size_t fraction_digits = 0;
        if (at != end_ && *at == decimal) {
            ++at;
            fraction_digits = consume_digits();
        }
        if (integer_digits + fraction_digits > 15 || (at != end_ && (*at == 'e' || *at == 'E')))
            return scan_long_number(start, decimal, value);
        value = static_cast<double>(static_cast<std::int64_t>(digits)) / powers[fraction_digits] * signs[negative];
        return at;
    }
    const char* scan_long_number(const char* start, char decimal, double& value) const;

    void advance_past_field(const char* stop) {
        done_ = stop == end_;
        cursor_ = stop + !done_;
    }

    const char* cursor_;
    const char* end_;
    char separator_;
    bool done_ = false;
    bool was_quoted_ = false;
    bool was_unclosed_ = false;
    std::string unescaped_;
};

/// The position of the first quote from `from` on that is not doubled, or npos.
std::size_t find_closing_quote(std::string_view text, std::size_t from);

}  // namespace gclust::io

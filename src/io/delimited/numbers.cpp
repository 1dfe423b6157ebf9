#include "io/delimited/numbers.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/fields.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"

namespace gclust::io {
namespace {

constexpr std::size_t max_tracked_columns = 1000;

char get_other_mark(char mark) { return mark == '.' ? ',' : '.'; }

/// What the fields that have one of the two marks say about it.
struct DecimalMarkEvidence {
    char mark;
    std::size_t field_count = 0;
    bool is_certain = false;    // a field cannot be read with the mark between thousands
    bool ends_in_zero = false;  // as 1.650 does, which a program that writes 987 for 987.000 would shorten
    std::set<std::size_t> columns = {};
    std::string first_field = {};
    std::size_t first_line = 0;

    void add_field(std::string_view field, std::size_t line, std::size_t column) {
        if (field.find(mark) == std::string_view::npos ||
            !(parse_number(field, mark) || strip_thousands_separators(field, mark, false)))
            return;
        is_certain = is_certain || !strip_thousands_separators(field, get_other_mark(mark), true);
        ends_in_zero = ends_in_zero || field.ends_with('0');
        if (!is_certain && column < max_tracked_columns) columns.insert(column);
        if (field_count++ > 0) return;
        first_field = field;
        first_line = line;
    }
};

}  // namespace

bool is_any_number(std::string_view field) { return parse_number(field, '.') || parse_number(field, ','); }

bool is_unsigned_integer(std::string_view field) {
    return !field.empty() && field.find_first_not_of("0123456789") == std::string_view::npos;
}

bool is_infinite(std::string_view field) {
    if (field.starts_with('-') || field.starts_with('+')) field.remove_prefix(1);
    const std::string word = to_lower_case(field);
    return word == "inf" || word == "infinity";
}

bool is_number_like(std::string_view field) {
    constexpr std::array<std::string_view, 6> below_limit{"nd", "n.d.", "bdl", "lod", "loq", "bloq"};
    if (field.empty()) return false;
    if (field.front() == '<' || field.front() == '>') return field.find('>', 1) == std::string_view::npos;
    if (field.front() == '#') return field.back() == '!' || field.back() == '?';
    if (is_any_number(field) || is_infinite(field) || std::ranges::count(below_limit, to_lower_case(field)) > 0)
        return true;
    if (strip_thousands_separators(field, '.', true) || strip_thousands_separators(field, ',', true)) return true;
    if (field.front() == '-') field.remove_prefix(1);
    if (field.ends_with('-')) field.remove_suffix(1);
    return field.find_first_not_of("0123456789.,'%() ") == std::string_view::npos &&
           field.find_first_of("0123456789") != std::string_view::npos;
}

std::optional<std::string> strip_thousands_separators(std::string_view field, char decimal, bool is_certain) {
    const auto count_digits_from = [&](std::size_t at) {
        return std::min(field.size(), field.find_first_not_of("0123456789", at)) - at;
    };
    std::size_t at = field.starts_with('-') ? 1 : 0;
    const std::size_t leading = count_digits_from(at);
    if (leading == 0 || leading > 3 || field[at] == '0') return {};
    at += leading;
    const std::array<std::string_view, 7> marks{
        decimal == '.' ? "," : ".", " ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"};
    const auto mark =
        std::ranges::find_if(marks, [&](std::string_view text) { return field.substr(at).starts_with(text); });
    if (mark == marks.end()) return {};
    std::string plain(field.substr(0, at));
    std::size_t groups = 0;
    for (; field.substr(at).starts_with(*mark); ++groups, at += 3) {
        at += mark->size();
        if (count_digits_from(at) != 3) return {};
        plain += field.substr(at, 3);
    }
    if (at == field.size() ? !is_certain && groups == 1 && mark == marks.begin() : field[at] != decimal) return {};
    if (!parse_number(plain += field.substr(at), decimal)) return {};
    return plain;
}

void throw_ambiguous_decimal_mark(std::string_view field, std::size_t line) {
    throw_data_error(
        "line {}: in '{}' the {} may be a decimal mark or a thousands separator; use ‹decimal› comma or ‹decimal› "
        "point",
        line, field, field.find(',') == std::string_view::npos ? "point" : "comma");
}

char find_decimal_mark(const Grid& grid, std::span<const Row> rows) {
    DecimalMarkEvidence point{'.'};
    DecimalMarkEvidence comma{','};
    std::set<std::size_t> columns_with_hundreds;
    // Where semicolons separate the fields, a decimal comma is the reason.
    comma.is_certain = grid.separator == ';';
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const bool is_ambiguous = comma.field_count > point.field_count && !comma.is_certain;
        if (!is_ambiguous && (point.field_count + comma.field_count > 1000 || at > 200)) break;
        FieldReader reader = grid.make_reader(rows[at]);
        reader.read_field();
        for (std::size_t column = 1; !reader.is_done(); ++column) {
            const std::string_view field = reader.read_field();
            if (field.size() == 3 && column < max_tracked_columns && is_unsigned_integer(field))
                columns_with_hundreds.insert(column);
            point.add_field(field, rows[at].line, column);
            comma.add_field(field, rows[at].line, column);
        }
    }
    // In a sample sheet, a column of thousands such as 1.250 may outnumber the fields with a decimal comma.
    const bool are_points_separators =
        comma.is_certain && !point.is_certain && 4 * comma.field_count >= point.field_count;
    if (comma.field_count > point.field_count || are_points_separators) {
        if (!comma.is_certain) throw_ambiguous_decimal_mark(comma.first_field, comma.first_line);
        return ',';
    }
    const auto has_three_digit_integers = [&](std::size_t column) { return columns_with_hundreds.contains(column); };
    if (!point.is_certain && (point.ends_in_zero || grid.separator == ';') &&
        std::ranges::any_of(point.columns, has_three_digit_integers)) {
        throw_ambiguous_decimal_mark(point.first_field, point.first_line);
    }
    return '.';
}

}  // namespace gclust::io

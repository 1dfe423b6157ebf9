#include "io/delimited/grid.hpp"

#include <algorithm>

#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/separator.hpp"
#include "io/limits.hpp"

namespace gclust::io {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t bytes_between_releases = std::size_t{1} << 22;

/// The lines that are not blank, whichever of the three line ends each has.
std::vector<Row> split_lines(const Bytes& bytes) {
    const std::string_view text = bytes.view;
    std::vector<Row> lines;
    std::size_t line_feed = std::min(text.size(), text.find('\n'));
    std::size_t released_bytes = 0;
    for (std::size_t at = 0, number = 1; at < text.size(); ++number) {
        if (line_feed < at) line_feed = std::min(text.size(), text.find('\n', at));
        const std::size_t end = std::min(line_feed, text.substr(0, line_feed).find('\r', at));
        if (at - released_bytes >= bytes_between_releases) {
            bytes.release_if_large(text.substr(released_bytes, at - released_bytes));
            released_bytes = at;
        }
        const std::string_view line = text.substr(at, end - at);
        check_last_line(line, "");
        if (line.find_first_not_of(" \t\x1a") != npos) lines.push_back({line, number, line[0], line.find('"') != npos});
        if (lines.size() > max_rows + 1) check_table_size(lines.size() + std::ranges::count(text.substr(end), '\n'), 0);
        at = end + (end + 1 == line_feed ? 2 : 1);
    }
    return lines;
}

/// The first lines after any opening comments, fewer where they are long.
std::vector<std::string_view> sample_lines(const std::vector<Row>& lines) {
    auto line = std::ranges::find_if_not(lines, has_comment_prefix);
    if (line == lines.end()) line = lines.begin();
    std::vector<std::string_view> sample;
    for (std::size_t bytes = 0; line != lines.end() && sample.size() < 100 && (sample.size() < 4 || bytes < 100'000);
         ++line) {
        sample.push_back(line->text.substr(0, 1'000'000));
        bytes += line->text.size();
    }
    return sample;
}

bool has_unclosed_quote(std::string_view row, char separator) {
    if (row.find('"') == npos || std::ranges::count(row, '"') % 2 == 0) return false;
    for (FieldReader reader(row, separator); !reader.is_done();) {
        reader.read_field();
        if (reader.was_unclosed()) return true;
    }
    return false;
}

/// The last of the lines that a field left open by `lines[first]` takes up, or `first` if its quote is a stray one.
std::size_t find_closing_line(const std::vector<Row>& lines, std::size_t first, char separator) {
    const std::size_t own = std::ranges::count(lines[first].text, separator);
    const std::size_t separators_per_row =
        std::max<std::size_t>(first == 0 ? own : std::ranges::count(lines[first - 1].text, separator), 1);
    for (std::size_t last = first + 1; last < std::min(lines.size(), first + 100); ++last) {
        const std::string_view text = lines[last].text;
        const std::size_t close = find_closing_quote(text, 0);
        // Two stray quotes must not swallow the rows between them.
        const std::size_t separators = std::ranges::count(text, separator);
        if (own >= separators_per_row && separators >= separators_per_row && separator != ' ') break;
        if (close == npos) continue;
        const std::string_view after = text.substr(close + 1);
        return after.empty() || after.front() == separator ? last : first;
    }
    return first;
}

bool is_blank(const Grid& grid, const Row& row) {
    if (row.first_character > '"' && row.first_character != grid.separator) return false;
    for (FieldReader reader = grid.make_reader(row); !reader.is_done();) {
        if (!reader.read_field().empty()) return false;
    }
    return true;
}

}  // namespace

Fields Grid::split_fields(const Row& row) const {
    const std::size_t separators = std::ranges::count(row.text, separator);
    if (row.text.size() > max_columns) check_table_size(0, separators);
    Fields found;
    found.reserve(separators + 1);
    for (FieldReader field = make_reader(row); !field.is_done();) found.emplace_back(field.read_field());
    return found;
}

Grid split_rows(Source source, std::string_view separators) {
    Grid grid{std::move(source)};
    const std::vector<Row> lines = split_lines(grid.source.text);
    grid.separator =
        grid.source.separator != 0 ? grid.source.separator : find_separator(sample_lines(lines), separators);
    grid.rows.reserve(lines.size());
    for (std::size_t at = 0; at < lines.size(); ++at) {
        Row row = lines[at];
        for (std::string_view rest = row.text; row.has_quote && has_unclosed_quote(rest, grid.separator);) {
            const std::size_t last = find_closing_line(lines, at, grid.separator);
            if (last == at) {
                // Programs that write tabs seldom quote, so there the quote is text.
                if (grid.separator == '\t' || has_comment_prefix(row)) break;
                throw_data_error("line {}: a quote is never closed; close it or delete it", lines[at].line);
            }
            const std::string_view text = lines[at = last].text;
            row.text = {row.text.data(), text.data() + text.size()};
            rest = text.substr(find_closing_quote(text, 0) + 1);
        }
        if (grid.separator == ' ') row = {trim_spaces(row.text), row.line};
        if (!is_blank(grid, row)) grid.rows.push_back(row);
    }
    if (grid.rows.empty()) throw_data_error("is empty; check the step that made it");
    return grid;
}

bool has_comment_prefix(const Row& row) {
    if (std::string_view("\"#!`").find(row.first_character) == npos) return false;
    const std::string_view text = row.text.substr(row.text.starts_with('"') ? 1 : 0);
    return text.starts_with('#') || text.starts_with('!') || text.starts_with("```");
}

std::size_t get_used_width(const Fields& fields) {
    return std::find_if(fields.rbegin(), fields.rend(), [](const auto& field) { return !field.empty(); }).base() -
           fields.begin();
}

}  // namespace gclust::io

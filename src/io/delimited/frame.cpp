#include "io/delimited/frame.hpp"

#include <algorithm>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/headings.hpp"

namespace gclust::io {
namespace {

std::size_t count_nonempty(const Fields& fields) { return fields.size() - std::ranges::count(fields, ""); }

/// Whether a row is too bare to be the header of rows that fill `max_width` fields.
bool is_title(const Fields& fields, std::size_t max_width) {
    const std::size_t filled = count_nonempty(fields);
    if (filled >= max_width) return false;
    if (filled > 2) return 2 * filled <= max_width && fields.size() >= max_width;
    // A header may leave out the name of the ids, or leave it empty.
    if (filled + 1 < max_width) return true;
    if (fields.size() < max_width) return fields[0].find_first_of(" =:") != std::string::npos;
    return !fields[0].empty() && get_used_width(fields) < max_width;
}

/// numpy and others put `#` before the header. `comments` are those above `first`, the first other row.
const Row* find_commented_header(const Grid& grid, std::span<const Row> comments, const Fields& first) {
    if (first[0].empty() || is_id_heading(first[0])) return nullptr;
    const bool numeric = std::all_of(first.begin() + 1, first.end(), [](const std::string& field) {
        return is_any_number(field) || is_missing(field);
    });
    for (const Row& row : comments) {
        if (!row.text.starts_with('#') && !row.text.starts_with("\"#")) continue;
        Fields fields = grid.split_fields(row);
        if (grid.separator == ' ' && fields[0] == "#") fields.erase(fields.begin());
        const bool is_prose = row.text.starts_with("# ") && grid.separator != '\t';
        const bool fits = get_used_width(fields) >= get_used_width(first) && count_nonempty(fields) <= first.size() &&
                          count_nonempty(fields) > 1;
        if (fits && (numeric || !is_prose || is_id_heading(fields[0]))) return &row;
    }
    return nullptr;
}

/// The position of the header among the rows, or of the first row of values if there is none.
std::size_t find_header(const Grid& grid, const ReadOptions& options) {
    const std::span<const Row> rows = grid.rows;
    if (options.header_line > 0) {
        const auto header = std::ranges::find(rows, options.header_line, &Row::line);
        if (header == rows.end())
            throw_data_error("line {} is blank or absent; check ‹header-line›", options.header_line);
        return header - rows.begin();
    }
    const std::size_t comments = std::ranges::find_if_not(rows, has_comment_prefix) - rows.begin();
    if (comments == rows.size()) throw_data_error("contains only comments; check the step that made it");
    const std::vector<Fields> top = split_leading_rows(grid, rows.subspan(comments));
    std::size_t max_width = 0;
    for (std::size_t i = 0; i < top.size(); ++i) {
        if (!has_comment_prefix(rows[comments + i])) max_width = std::max(max_width, count_nonempty(top[i]));
    }
    std::size_t titles = 0;
    while (titles + 1 < top.size() && (has_comment_prefix(rows[comments + titles]) || is_title(top[titles], max_width)))
        ++titles;
    const Row* const commented =
        options.no_header ? nullptr : find_commented_header(grid, rows.first(comments), top[0]);
    return commented != nullptr && titles == 0 ? commented - rows.data() : comments + titles;
}

/// R leaves out the heading of the row names, so that the header is one field short.
bool is_short_header(const Grid& grid, const TableFrame& frame, const std::vector<Fields>& top) {
    const Fields& names = frame.names;
    const std::size_t longer = std::ranges::count(top, names.size() + 1, &Fields::size);
    if (2 * longer <= top.size() || names[0].empty()) return false;
    // Rows may also be longer by a separator at their end.
    const auto has_extra_field = [&](const Row& row) {
        return get_used_width(grid.split_fields(row)) > get_used_width(names);
    };
    const Fields& first = *std::ranges::find(top, names.size() + 1, &Fields::size);
    // A header that names its ids lacks some other name, unless R's row numbers come before them.
    if (to_lower_case(names[0]) == "gene" && !is_unsigned_integer(first[0]) && is_any_number(first[1])) return false;
    return std::ranges::any_of(frame.rows, has_extra_field);
}

/// A row below the header that is a remark. Ids may start with `#` too, but come with the table's fields.
bool is_comment_row(const Grid& grid, const Row& row, std::size_t width) {
    if (!has_comment_prefix(row)) return false;
    const Fields fields = grid.split_fields(row);
    if (fields.size() < width) return std::ranges::count_if(fields, is_any_number) < 2;
    if (grid.separator == ' ') return fields[0] == "#" && fields.size() > width + 1;
    // Spreadsheets pad remarks with empty fields.
    return width > 1 && get_used_width(fields) == 1 &&
           (fields[0].starts_with("# ") || fields[0].starts_with("!series_matrix"));
}

/// Moves the notes below a table from `rows` to `ignored_rows`. They follow a blank line, or start as in "Note: ".
void extract_footnotes(const Grid& grid, std::vector<Row>& rows, std::vector<Row>& ignored_rows) {
    std::size_t first = rows.size();
    for (std::size_t at = rows.size(); at-- > 1;) {
        const Fields fields = grid.split_fields(rows[at]);
        if (get_used_width(fields) > 1) break;
        const bool follows_blank_line = rows[at].line > rows[at - 1].line + 1;
        if (fields[0].find(follows_blank_line ? " " : ": ") != std::string::npos) first = at;
    }
    ignored_rows.insert(ignored_rows.end(), rows.begin() + first, rows.end());
    rows.resize(first);
}

}  // namespace

std::vector<Fields> split_leading_rows(const Grid& grid, std::span<const Row> rows) {
    std::vector<Fields> top;
    for (std::size_t fields = 0;
         top.size() < std::min<std::size_t>(rows.size(), 30) && (top.size() < 4 || fields < 20'000);) {
        fields += top.emplace_back(grid.split_fields(rows[top.size()])).size();
    }
    return top;
}

TableFrame find_frame(const Grid& grid, const ReadOptions& options) {
    const std::size_t header = find_header(grid, options);
    TableFrame frame{grid.split_fields(grid.rows[header])};
    frame.notes = grid.source.notes;
    Fields& names = frame.names;
    if (!options.no_header) frame.header_line = grid.rows[header].line;
    if (!options.no_header && names[0].starts_with('#')) {
        names[0] = trim_spaces(std::string_view(names[0]).substr(1));
        if (grid.separator == ' ' && names[0].empty() && names.size() > 1) names.erase(names.begin());
    }
    std::vector<Row> ignored_rows(grid.rows.begin(), grid.rows.begin() + header);
    for (const Row& row : std::span(grid.rows).subspan(header + (options.no_header ? 0 : 1))) {
        (is_comment_row(grid, row, get_used_width(names)) ? ignored_rows : frame.rows).push_back(row);
    }
    if (get_used_width(names) > 1) extract_footnotes(grid, frame.rows, ignored_rows);
    if (options.no_header) {
        for (std::size_t column = get_used_width(names); column-- > 0;)
            names[column] = fmt::format("column{}", column + 1);
    }
    const std::vector<Fields> top = split_leading_rows(grid, frame.rows);
    if (!options.no_header && is_short_header(grid, frame, top)) names.insert(names.begin(), "");
    // Spreadsheets leave empty columns at the right.
    const auto is_used = [&](std::size_t column) {
        const auto filled = [&](const Fields& row) { return column < row.size() && !row[column].empty(); };
        return !names[column].empty() || 2 * static_cast<std::size_t>(std::ranges::count_if(top, filled)) > top.size();
    };
    while (names.size() > 1 && !is_used(names.size() - 1)) names.pop_back();
    if (!ignored_rows.empty()) {
        std::vector<std::string> lines(ignored_rows.size());
        std::ranges::transform(ignored_rows, lines.begin(), [](const Row& row) { return std::to_string(row.line); });
        frame.notes.push_back(fmt::format("set aside {} of titles or comments: {}",
                                          format_count(ignored_rows.size(), "line"), format_name_list(lines)));
    }
    return frame;
}

void check_field_count(const Grid& grid, const TableFrame& frame, const Row& row) {
    const Fields fields = grid.split_fields(row);
    const std::size_t width = frame.names.size();
    if (fields.size() >= width && get_used_width(fields) <= width) return;
    const std::size_t count = fields.size() < width ? fields.size() : get_used_width(fields);
    std::string_view remedy = "give every row one field for each column";
    if (count < width && row.line == grid.rows.back().line && grid.lacks_final_newline()) {
        remedy = "the input is truncated, so check the step that made it";
    } else if (count > width && grid.separator == ',') {
        remedy = "quote the fields that contain commas, or save the table with tabs";
    }
    throw_data_error("line {}: {}, not {}; {}", row.line, format_count(count, "field"), width, remedy);
}

}  // namespace gclust::io

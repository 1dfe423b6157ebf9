#include "io/layout/header_rows.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/headings.hpp"

namespace gclust::io {
namespace {

/// Whether the header starts as those that gclust writes.
bool has_gclust_header(const Grid& grid) { return grid.rows[0].text.starts_with("gene\t"); }

bool has_duplicate_fields(const Fields& fields) {
    return std::set<std::string_view>(fields.begin() + 1, fields.end()).size() + 1 < fields.size();
}

/// The number of rows at the top that have words in most of the columns where later rows have numbers.
std::size_t count_text_rows(const std::vector<Fields>& top, const ReadOptions& options) {
    std::size_t count = 0;
    for (; count + 1 < top.size(); ++count) {
        const Fields& row = top[count];
        // A long table has one value in each row, so only its recurring keys distinguish a typing error from a label.
        const auto shares_key = [&](const Fields& later) {
            return std::ranges::any_of(std::views::zip(row, later), [](const auto& pair) {
                return !std::get<0>(pair).empty() && std::get<0>(pair) == std::get<1>(pair);
            });
        };
        if (!options.long_columns.empty() && std::any_of(top.begin() + count + 1, top.end(), shares_key)) break;
        std::size_t numeric = 0;
        std::size_t words = 0;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const auto has_number = [&](const Fields& later) {
                return column < later.size() && is_any_number(later[column]);
            };
            if (std::none_of(top.begin() + count + 1, top.end(), has_number)) continue;
            if (is_number_like(row[column])) return count;
            ++numeric;
            words += is_missing(row[column], options.missing) ? 0 : 1;
        }
        if (2 * words <= numeric) break;
    }
    return count;
}

}  // namespace

Fields get_unquoted_names(const Grid& grid, const TableFrame& frame) {
    Fields names = frame.names;
    if (!has_gclust_header(grid)) return names;
    FieldReader header = grid.make_reader(grid.rows[0]);
    for (std::size_t column = 0; column < names.size() && !header.is_done(); ++column) {
        header.read_field();
        if (header.was_quoted()) names[column].clear();
    }
    return names;
}

void report_ignored_rows(const Grid& grid, std::span<const Row> rows, std::string_view description, TableFrame& frame,
                         std::size_t id_column) {
    if (rows.empty()) return;
    const std::size_t known = frame.numeric_rows.size();
    std::vector<std::string> locations;
    for (const Row& row : rows) {
        const Fields fields = grid.split_fields(row);
        const std::string line = fmt::format("line {}", row.line);
        const std::string id = id_column < fields.size() ? fields[id_column] : "";
        locations.push_back(id.empty() ? line : fmt::format("{} ({})", make_excerpt(id), line));
        if (std::any_of(fields.begin() + 1, fields.end(), is_any_number))
            frame.numeric_rows.push_back(id.empty() ? line : id);
    }
    (frame.numeric_rows.size() > known ? frame.warnings : frame.notes)
        .push_back(fmt::format("set aside {} of {}: {}", format_count(rows.size(), "row"), description,
                               format_name_list(locations)));
}

void remove_filtered_rows(const Grid& grid, std::span<const RowFilter> filters, std::size_t id_column,
                          TableFrame& frame) {
    if (filters.empty()) return;
    const std::size_t last_column = std::ranges::max(filters, {}, &RowFilter::column).column;
    const auto is_retained = [&](const Row& row) {
        FieldReader reader = grid.make_reader(row);
        for (std::size_t column = 0; column <= last_column && !reader.is_done(); ++column) {
            const std::string_view field = reader.read_field();
            for (const RowFilter& filter : filters) {
                if (filter.column == column && matches_glob(std::string(field), filter.pattern)) return false;
            }
        }
        return true;
    };
    const auto removed = std::ranges::stable_partition(frame.rows, is_retained);
    report_ignored_rows(grid, removed, "decoys, contaminants or controls", frame, id_column);
    frame.rows.erase(removed.begin(), removed.end());
}

bool is_header_data(const Grid& grid, const TableFrame& frame) {
    const Fields& names = frame.names;
    if (names[0].empty() || is_id_heading(names[0]) || frame.rows.empty()) return false;
    // A gene's row has words only in the columns where the next has them.
    const Fields below = grid.split_fields(frame.rows[0]);
    std::vector<double> numbers;
    for (std::size_t column = 1; column < std::min(names.size(), below.size()); ++column) {
        const std::string& name = names[column];
        const bool padded = is_unsigned_integer(name) && name.size() > 1 && name[0] == '0';
        if (padded || (!is_number_like(name) && !is_missing(name) && is_any_number(below[column]))) return false;
        if (is_any_number(name)) numbers.push_back(parse_number(name).value_or(parse_number(name, ',').value_or(0)));
    }
    const bool series =
        numbers.size() >= 8 && std::ranges::adjacent_find(numbers, std::greater_equal{}) == numbers.end();
    return !numbers.empty() && !series;
}

void remove_non_gene_rows(const Grid& grid, const ReadOptions& options, TableFrame& frame) {
    std::vector<Row>& rows = frame.rows;
    std::vector<Fields> top = split_leading_rows(grid, rows);
    const std::size_t text_row_count = count_text_rows(top, options);
    // Of two header rows, the one that names groups has repeats.
    if (text_row_count > 0 && options.header_line == 0 && !options.no_header && top[0].size() >= frame.names.size()) {
        top[0].resize(frame.names.size());
        if (has_duplicate_fields(frame.names) && !has_duplicate_fields(top[0])) {
            frame.notes.push_back(fmt::format("set aside the group names on line {}", frame.header_line));
            frame.names = top[0];
            frame.header_line = rows[0].line;
        }
    }
    const bool protects = has_gclust_header(grid);
    std::vector<Row> ignored_rows;
    std::size_t kept = 0;
    const auto is_named = [&](std::size_t at) {
        FieldReader reader = grid.make_reader(rows[at]);
        const std::string_view id = reader.read_field();
        if (protects && reader.was_quoted()) return false;
        // pandas may give the heading of the ids a row to itself, and a merged cell repeats it.
        const bool heading = kept == 0 && is_id_heading(id) &&
                             (get_used_width(grid.split_fields(rows[at])) == 1 || (id == frame.names[0] && !protects));
        return heading || is_counter_row(id) || (kept == 0 && is_label_row(id)) ||
               (at + 2 >= rows.size() && is_summary_name(id));
    };
    for (std::size_t at = 0; at < rows.size(); ++at) {
        const bool may_be_named = kept == 0 || at + 2 >= rows.size() || may_start_counter_row(rows[at].first_character);
        if (at >= text_row_count && !(may_be_named && is_named(at))) {
            rows[kept++] = rows[at];
        } else if (rows[at].line != frame.header_line) {
            ignored_rows.push_back(rows[at]);
        }
    }
    rows.resize(kept);
    report_ignored_rows(grid, ignored_rows, "labels or totals", frame);
}

}  // namespace gclust::io

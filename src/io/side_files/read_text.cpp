#include "io/read_text.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "io/composed.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/frame.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/headings.hpp"
#include "io/side_files/text_rows.hpp"

namespace gclust {
namespace {

using namespace io;

Grid read_grid(const std::string& path, const ReadOptions& options, std::string_view separators = ";, ") {
    return split_rows(read_source(path, {.encoding = options.encoding}), separators);
}

void drop_empty_columns(TextTable& table) {
    std::vector<Index> used;
    for (Index column = 0; column < table.header.size(); ++column) {
        const auto is_nonempty = [&](const Fields& row) { return !row[column].empty(); };
        if (is_nonempty(table.header) || std::ranges::any_of(table.rows, is_nonempty)) used.push_back(column);
    }
    if (used.size() == table.header.size()) return;
    table.header = gather_elements(table.header, used);
    for (Fields& row : table.rows) row = gather_elements(row, used);
}

bool is_gene_heading(const std::string& field) { return to_lower_case(field) == "gene"; }

/// In a narrow table a title can be as wide as the header, which is then known by its first heading.
TableFrame find_text_frame(const Grid& grid) {
    TableFrame frame = find_frame(grid);
    if (frame.names[0].empty() || std::ranges::any_of(frame.names, is_id_heading)) return frame;
    for (const Row& row : std::span(frame.rows).first(std::min<std::size_t>(frame.rows.size(), 10))) {
        Fields fields = grid.split_fields(row);
        // Below a row of headings for groups of columns, it may stand anywhere.
        if (std::ranges::count(frame.names, "") == 0) fields.resize(1);
        const auto is_key_heading = [](const std::string& field) {
            return is_gene_heading(field) || to_lower_case(field) == "sample";
        };
        if (std::ranges::any_of(fields, is_key_heading)) return find_frame(grid, {.header_line = row.line});
    }
    return frame;
}

/// Leaves numbers as `parse_number` takes them.
void strip_row_thousands_separators(Fields& fields, std::size_t line, char decimal, bool certain) {
    for (std::string& field : std::span(fields).subspan(1)) {
        if (const auto plain = strip_thousands_separators(field, decimal, true)) {
            if (!strip_thousands_separators(field, decimal, certain)) throw_ambiguous_decimal_mark(field, line);
            field = *plain;
        }
    }
}

TextTable parse_text_table(const Grid& grid, const ReadOptions& options) {
    const TableFrame frame = find_text_frame(grid);
    if (frame.rows.empty()) throw_data_error("has a header but no data rows; check the step that made it");
    TextTable table{frame.names, {}, {}, options.decimal, frame.notes};
    for (std::string& heading : table.header) heading = normalize_unicode(heading);
    if (table.decimal == 0) table.decimal = find_decimal_mark(grid, frame.rows);
    for (const Row& row : frame.rows) {
        Fields& fields = table.rows.emplace_back(grid.split_fields(row));
        if (fields.size() != frame.names.size()) check_field_count(grid, frame, row);
        fields.resize(frame.names.size());
        strip_row_thousands_separators(fields, row.line, table.decimal, options.decimal != 0);
        table.lines.push_back(row.line);
    }
    drop_empty_columns(table);
    return table;
}

/// Without the empty fields that end the row.
FieldList split_field_list(const Grid& grid, const Row& row) {
    FieldList list;
    // The fields up to the last that may need trimming or unquoting go through the reader, and the rest are taken
    // whole.
    std::size_t plain_from = row.text.size();
    if (grid.separator == '\t' && !row.text.ends_with('\t') && row.text.find('"') == std::string_view::npos) {
        const auto is_plain = [](char letter) {
            return letter == '\t' || (static_cast<unsigned char>(letter - '!') <= '~' - '!');
        };
        std::size_t tail = row.text.size();
        // Whole blocks are checked without a branch, which the compiler turns into SIMD.
        constexpr std::size_t block = 32;
        while (tail >= block && std::ranges::count_if(row.text.substr(tail - block, block), is_plain) == block)
            tail -= block;
        while (tail > 0 && is_plain(row.text[tail - 1])) --tail;
        plain_from = std::min(plain_from, row.text.find('\t', tail));
    }
    Fields fields = grid.split_fields({row.text.substr(0, plain_from), row.line});
    if (plain_from == row.text.size()) fields.resize(get_used_width(fields));
    for (const std::string& field : fields) list.append(field);
    if (plain_from < row.text.size()) list.append(row.text.substr(plain_from + 1));
    return list;
}

/// The rows of a list and the column with its ids.
std::pair<std::vector<Fields>, std::size_t> parse_list_rows(const Grid& grid, const ReadOptions& options) {
    const auto is_header = [](const Fields& row) {
        return row.size() > 1 && std::ranges::any_of(row, is_gene_heading);
    };
    if (std::ranges::any_of(split_leading_rows(grid, grid.rows), is_header)) {
        TextTable table = parse_text_table(grid, options);
        const auto gene = std::ranges::find_if(table.header, is_gene_heading);
        return {std::move(table.rows), gene == table.header.end() ? 0 : gene - table.header.begin()};
    }
    std::vector<Fields> rows;
    for (const Row& row : grid.rows) {
        Fields fields = grid.split_fields(row);
        if (!fields[0].starts_with("# ") && !fields[0].starts_with("```")) rows.push_back(std::move(fields));
    }
    if (rows.empty()) return {};
    // A single line is a list in itself.
    if (rows.size() == 1 && rows[0].size() > 1) {
        for (std::string& id : Fields(std::move(rows[0]))) rows.push_back({std::move(id)});
        rows.erase(rows.begin());
    }
    // R writes a vector under the heading x, after a column of row numbers.
    const bool r_vector = rows[0].back() == "x" && rows[0].size() <= 2;
    const std::size_t column = r_vector && rows.back().size() == 2 ? 1 : 0;
    if (r_vector || rows[0][0].empty() || is_id_heading(rows[0][0])) rows.erase(rows.begin());
    return {std::move(rows), column};
}

}  // namespace

TextTable read_text_table(const std::string& path, const ReadOptions& options) {
    return add_path_to_errors(path, [&] { return parse_text_table(read_grid(path, options), options); });
}

TextRows io::split_text_rows(Source source) {
    const Grid grid = split_rows(std::move(source));
    TextRows text{std::vector<FieldList>(grid.rows.size()), {}, grid.source.notes};
    parallel_for_chunks(grid.rows.size(), 256, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) text.rows[row] = split_field_list(grid, grid.rows[row]);
    });
    for (const Row& row : grid.rows) text.lines.push_back(row.line);
    return text;
}

TextRows read_text_rows(const std::string& path, const ReadOptions& options) {
    return add_path_to_errors(path, [&] { return split_text_rows(read_source(path, {.encoding = options.encoding})); });
}

std::vector<std::string> read_list(const std::string& path, const ReadOptions& options) {
    return add_path_to_errors(path, [&] {
        // Spaces are part of an id.
        auto [rows, column] = parse_list_rows(read_grid(path, options, ";,"), options);
        std::vector<std::string> ids;
        for (Fields& row : rows) {
            if (column < row.size() && !row[column].empty()) ids.push_back(std::move(row[column]));
        }
        if (ids.empty()) throw_data_error("contains no ids; give one id on each line");
        return ids;
    });
}

}  // namespace gclust

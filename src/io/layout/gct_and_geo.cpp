#include "io/layout/gct_and_geo.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/header_rows.hpp"
#include "io/limits.hpp"

namespace gclust::io {

std::size_t parse_declared_count(std::string_view field, std::size_t line) {
    std::size_t count = 0;
    const auto [stop, error] = std::from_chars(field.data(), field.data() + field.size(), count);
    if (error != std::errc() || stop != field.data() + field.size())
        throw_data_error("line {}: '{}' is not a non-negative integer; correct the declared size", line,
                         make_excerpt(field));
    return count;
}

std::optional<TableLayout> find_gct_table(const Grid& grid) {
    const std::string version(grid.make_reader(grid.rows[0]).read_field());
    if ((version != "#1.2" && version != "#1.3") || grid.rows.size() < 3) return {};
    Fields sizes = grid.split_fields(grid.rows[1]);
    sizes.resize(4);
    const auto parse_size = [&](std::size_t at) { return parse_declared_count(sizes[at], grid.rows[1].line); };
    const std::size_t rows = parse_size(0);
    const std::size_t samples = parse_size(1);
    const std::size_t annotation_columns = version == "#1.2" ? 1 : parse_size(2);
    const std::size_t annotation_rows = version == "#1.2" ? 0 : parse_size(3);
    check_table_size(rows, samples);
    check_table_size(annotation_rows, annotation_columns);

    TableFrame frame{grid.split_fields(grid.rows[2]), grid.rows[2].line};
    frame.names.resize(get_used_width(frame.names));
    const std::size_t first_row = std::min(3 + annotation_rows, grid.rows.size());
    const std::size_t first_column = std::min(1 + annotation_columns, frame.names.size());
    frame.rows.assign(grid.rows.begin() + first_row, grid.rows.end());
    if (frame.rows.size() != rows || frame.names.size() - first_column != samples) {
        throw_data_error(
            "line {} declares {} and {}, but the file contains {} and {}; correct that line, or copy the file again",
            grid.rows[1].line, format_count(rows, "row"), format_count(samples, "sample"),
            format_count(frame.rows.size(), "row"), format_count(frame.names.size() - first_column, "sample"));
    }
    frame.notes = grid.source.notes;
    frame.notes.push_back(fmt::format("set aside the first two lines, of GCT {}", version.substr(1)));
    report_ignored_rows(grid, std::span(grid.rows).subspan(3, first_row - 3), "labels", frame);
    ColumnRoles roles{.of_column = std::vector<ColumnRole>(frame.names.size()), .has_explicit_samples = true};
    std::fill_n(roles.of_column.begin(), first_column, ColumnRole::annotation);
    return TableLayout{std::move(frame), std::move(roles)};
}

bool is_soft(std::string_view text) {
    constexpr std::array entities{"^DATABASE", "^DATASET", "^SERIES", "^PLATFORM", "^SAMPLE"};
    return std::ranges::any_of(entities, [&](std::string_view entity) { return text.starts_with(entity); });
}

void extract_geo_table(Grid& grid) {
    const bool soft = is_soft(grid.rows[0].text);
    if (!soft && !grid.rows[0].text.starts_with('!')) return;
    const std::string table = soft ? "!dataset_table_" : "!series_matrix_table_";
    const auto find_marker = [&](const std::string& mark) {
        return std::ranges::find_if(
            grid.rows, [&](const Row& row) { return row.first_character == '!' && row.text.starts_with(mark); });
    };
    const auto begin = find_marker(table + "begin");
    if (begin == grid.rows.end()) {
        if (soft)
            throw_data_error(
                "is a SOFT file without a data set's table; use the series matrix file, which has all samples in one");
        return;
    }
    const auto end = find_marker(table + "end");
    if (end == grid.rows.end())
        throw_data_error("the GEO file is truncated: it has no {}end; download it again", table);
    if (end - begin <= 2)
        throw_data_error("the GEO file has no values, as is usual for sequencing; use the series' supplementary files");
    if (!soft) return;
    grid.source.notes.push_back(fmt::format("read the table of the GEO data set, from line {}", (begin + 1)->line));
    grid.rows = std::vector(begin + 1, end);
}

}  // namespace gclust::io

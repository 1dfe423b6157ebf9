#include "io/layout/table_layout.hpp"

#include <algorithm>

#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/assay_formats.hpp"
#include "io/layout/column_selection.hpp"
#include "io/layout/gct_and_geo.hpp"
#include "io/layout/header_rows.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/sample_submatrix.hpp"
#include "io/layout/symbols.hpp"

namespace gclust::io {
namespace {

/// The first rows of a table, by column.
struct LeadingRows {
    std::vector<Fields> rows;

    template <class Test>
    bool is_majority(std::size_t column, Test test) const {
        const std::size_t count = std::ranges::count_if(rows, [&](const Fields& row) { return test(row[column]); });
        return 2 * count > rows.size();
    }
    bool has_text(std::size_t column) const {
        return is_majority(column,
                           [](const std::string& field) { return !is_missing(field) && !is_number_like(field); });
    }
    bool is_empty(std::size_t column) const {
        return std::ranges::all_of(rows, [&](const Fields& row) { return row[column].empty(); });
    }
    /// Whether it holds whole numbers that rise, from 0 or 1 in steps of 1 if `strictly`.
    bool is_increasing_index(std::size_t column, bool strictly) const {
        double before = -1;
        for (const Fields& row : rows) {
            const double number = is_unsigned_integer(row[column]) ? parse_number(row[column]).value_or(-1) : -1;
            if (number <= before || (strictly && number > std::max(before + 1, 1.0))) return false;
            before = number;
        }
        return true;
    }
};

/// Whether a column and the next two are a chromosome, a start and an end, as in BED.
bool starts_with_range(const Fields& names, std::size_t first) {
    if (first + 2 >= names.size()) return false;
    const std::string key = normalize_heading(names[first]);
    return (key.starts_with("chr") || key == "seqnames") && normalize_heading(names[first + 1]).ends_with("start") &&
           normalize_heading(names[first + 2]).ends_with("end");
}

std::size_t find_id_column(const TableFrame& frame, const LeadingRows& leading, const ColumnRoles& roles) {
    const Fields& names = frame.names;
    if (roles.ids) return *roles.ids;
    std::size_t first = 0;
    // An empty column is padding or unused annotation, unless only values follow it.
    while (first + 1 < names.size() && leading.is_empty(first) && !is_id_heading(names[first]) &&
           (names[first].empty() || is_id_heading(names[first + 1]) || leading.has_text(first + 1) ||
            leading.is_empty(first + 1)))
        ++first;
    const std::size_t second = first + 1;
    if (second == names.size() || is_id_heading(names[first])) return first;
    // CDT puts the tree's own names before the ids.
    if (names[first] == "GID" && leading.rows[0][first].starts_with("GENE") && names[second] != "NAME") return second;
    // R and pandas put row numbers before them, with gaps if rows were dropped.
    const std::string heading = to_lower_case(names[second]);
    const bool headed =
        is_id_heading(heading) && (heading == "gene" || heading.ends_with("id") || leading.has_text(second));
    if (leading.is_increasing_index(first, true) && (headed || leading.has_text(second))) return second;
    if (leading.is_increasing_index(first, false) && headed && !heading.ends_with("symbol") &&
        !heading.ends_with("name"))
        return second;
    const bool numeric = leading.is_majority(first, is_any_number);
    if (names[first].empty() || (!numeric && roles.of_column[first] != ColumnRole::annotation)) return first;
    const auto gene = std::ranges::find(names, "gene", to_lower_case);
    if (gene != names.end()) return gene - names.begin();
    const bool is_range = starts_with_range(names, first);
    if (!numeric && !is_range) return first;
    for (std::size_t column = second; column < names.size(); ++column) {
        if ((names[column].empty() || is_id_heading(names[column])) && leading.has_text(column)) return column;
    }
    if (is_range || leading.is_majority(first, is_unsigned_integer)) return first;
    throw_data_error("column {0} ({1}) contains values, not ids; add an id column, or name it with ‹id-column›",
                     first + 1, make_excerpt(names[first]));
}

TableLayout infer_frame_and_roles(const Grid& grid, const ReadOptions& options) {
    TableFrame frame = find_frame(grid, options);
    if (options.header_line == 0 && !options.no_header && is_header_data(grid, frame)) {
        const bool is_star = frame.names[0] == "N_unmapped" && frame.names.size() == 4;
        if (!options.one_sample && !is_star) {
            throw_data_error(
                "line {0} looks like data, not a header; if the samples have no names use ‹no-header›, and if these "
                "are their names use ‹header-line› {0}",
                frame.header_line);
        }
        frame = find_frame(grid, {.no_header = true});
        // STAR writes the first columns of the GDC's files, without their header.
        if (is_star) frame.names = {"gene", "unstranded", "stranded_first", "stranded_second"};
    }
    remove_non_gene_rows(grid, options, frame);
    ColumnRoles roles = find_column_roles(get_unquoted_names(grid, frame));
    return {std::move(frame), std::move(roles)};
}

LeadingRows read_leading_rows(const Grid& grid, const TableFrame& frame) {
    if (frame.rows.empty()) throw_data_error("has a header but no data rows; check the step that made it");
    LeadingRows leading{split_leading_rows(grid, frame.rows)};
    for (Fields& row : leading.rows) row.resize(frame.names.size());
    return leading;
}

/// With samples in rows, what describes them stands before the genes, or has a plain name such as `Day`.
void mark_design_columns(const Fields& names, const LeadingRows& leading, std::size_t ids, ColumnRoles& roles) {
    bool before_genes = true;
    for (std::size_t column = 0; column < names.size(); ++column) {
        const bool is_design = before_genes ? is_design_heading(names[column]) : is_label_row(names[column]);
        if (is_design) roles.of_column[column] = ColumnRole::annotation;
        if (column > ids && roles.of_column[column] == ColumnRole::value && !leading.has_text(column))
            before_genes = false;
    }
}

void infer_columns(const LeadingRows& leading, const ReadOptions& options, TableLayout& layout) {
    ColumnRoles& roles = layout.roles;
    const TableFrame& frame = layout.frame;
    if (options.id_column.empty()) layout.id_column = find_id_column(frame, leading, roles);
    layout.ids_are_ranges = options.id_column.empty() && starts_with_range(frame.names, layout.id_column);
    layout.has_row_numbers = frame.names.size() > 1 && leading.is_increasing_index(0, leading.rows.size() < 8);
    if (layout.has_row_numbers || (frame.names[0].empty() && !leading.is_empty(0)))
        roles.of_column[0] = ColumnRole::annotation;
    for (std::size_t column = 0; column < layout.id_column; ++column) {
        if (leading.is_empty(column)) roles.of_column[column] = ColumnRole::annotation;
    }
    if (options.transpose) mark_design_columns(frame.names, leading, layout.id_column, roles);
}

/// cmapPy numbers the rows of a GCT file, and keeps their ids among the annotation.
void find_gct_ids(const LeadingRows& leading, TableLayout& layout) {
    const ColumnRoles& roles = layout.roles;
    layout.has_row_numbers = leading.rows.size() > 1 && leading.is_increasing_index(0, true);
    for (std::size_t column = 1; layout.has_row_numbers && column < roles.of_column.size(); ++column) {
        if (roles.of_column[column] == ColumnRole::value || !is_id_heading(layout.frame.names[column]) ||
            !leading.has_text(column))
            continue;
        layout.id_column = column;
        return;
    }
}

void partition_columns(const ReadOptions& options, TableLayout& layout) {
    const std::vector<ColumnSelection> choices = resolve_column_selections(layout.frame.names, options);
    for (Index column = 0; column < choices.size(); ++column) {
        if (column == layout.id_column) continue;
        const ColumnSelection choice = choices[column];
        const bool is_value = is_value_column(layout.roles.of_column[column], choice);
        (choice == ColumnSelection::skipped ? layout.skipped
         : is_value                         ? layout.value_columns
                                            : layout.annotation)
            .push_back(column);
    }
}

}  // namespace

std::string format_column_label(const TableFrame& frame, std::size_t column) {
    return frame.names[column].empty() ? fmt::format("column {}", column + 1) : make_excerpt(frame.names[column]);
}

std::optional<std::size_t> find_table_symbol_column(const Grid& grid, const TableLayout& layout) {
    if (layout.roles.symbols && layout.roles.symbols != layout.id_column) return layout.roles.symbols;
    const Fields& names = layout.frame.names;
    std::vector<Fields> rows = split_leading_rows(grid, layout.frame.rows);
    const std::optional<std::size_t> column = find_symbol_column(names, rows, layout.id_column);
    if (!column || has_symbols(rows, *column, names[*column])) return column;
    // The leading rows may be controls without symbols, so sample the whole table.
    rows.clear();
    for (const Index row : select_evenly_spaced(layout.frame.rows.size(), max_type_inference_rows))
        rows.push_back(grid.split_fields(layout.frame.rows[row]));
    return has_symbols(rows, *column, names[*column]) ? column : std::nullopt;
}

TableLayout detect_table_layout(const Grid& grid, const ReadOptions& options) {
    std::optional<TableLayout> declared = find_gct_table(grid);
    if (!declared && options.header_line == 0) declared = find_assay_table(grid);
    const bool is_declared = declared.has_value();
    TableLayout layout = declared ? std::move(*declared) : infer_frame_and_roles(grid, options);
    TableFrame& frame = layout.frame;
    const ColumnRoles& roles = layout.roles;
    if (roles.is_one_sample && !options.one_sample && options.sample_columns.empty()) {
        throw_data_error(
            "is one sample's file, whose columns are different measures; join the files of all samples into a table, "
            "as in gclust prepare FILE1 FILE2 FILE3");
    }
    layout.has_samples_in_rows |= options.transpose;
    layout.id_column = options.id_column.empty() ? roles.ids.value_or(0)
                                                 : resolve_column(frame.names, options.id_column, "‹id-column›");
    remove_filtered_rows(grid, roles.row_filters, layout.id_column, frame);
    const LeadingRows leading = read_leading_rows(grid, frame);
    if (!is_declared) infer_columns(leading, options, layout);
    if (is_declared && !roles.ids && options.id_column.empty()) find_gct_ids(leading, layout);
    partition_columns(options, layout);
    if (!layout.has_samples_in_rows) layout.symbol_column = find_table_symbol_column(grid, layout);
    layout.are_columns_explicit = roles.has_explicit_samples || !options.sample_columns.empty();
    if (roles.zero_is_missing) frame.notes.push_back(fmt::format("took 0 as missing, as {} means it", roles.program));
    if (!roles.program.empty() && options.sample_columns.empty() && !layout.value_columns.empty()) {
        frame.notes.push_back(fmt::format("took the values from {}{}, as {} writes them",
                                          make_excerpt(frame.names[layout.value_columns[0]]),
                                          layout.value_columns.size() > 1 ? " and the like" : "", roles.program));
    }
    return layout;
}

void report_columns(const Grid& grid, const TableLayout& layout, LoadedTable& loaded) {
    const TableFrame& frame = layout.frame;
    const auto format_labels = [&](const std::vector<Index>& columns) {
        std::vector<std::string> names;
        names.reserve(columns.size());
        for (const Index column : columns) names.push_back(format_column_label(frame, column));
        return format_name_list(names);
    };
    if (layout.ids_are_ranges) {
        loaded.notes.emplace_back("made the ids of the chromosome, start and end");
    } else if (layout.id_column > 0) {
        loaded.notes.push_back(fmt::format("took the ids from {}", format_column_label(frame, layout.id_column)));
    }
    if (layout.symbol_column && !loaded.symbols.empty())
        loaded.notes.push_back(
            fmt::format("took the symbols from {}", format_column_label(frame, *layout.symbol_column)));
    if (!layout.skipped.empty())
        loaded.notes.push_back(fmt::format("left out {}: {}", format_count(layout.skipped.size(), "column"),
                                           format_labels(layout.skipped)));
    if (layout.annotation.empty()) return;
    const std::vector<Fields> leading = split_leading_rows(grid, frame.rows);
    for (const Index column : layout.annotation) {
        const auto has_number = [&](const Fields& row) { return column < row.size() && is_any_number(row[column]); };
        const bool is_numeric =
            2 * static_cast<std::size_t>(std::ranges::count_if(leading, has_number)) > leading.size();
        if (is_numeric && (column > 0 || !layout.has_row_numbers))
            loaded.set_aside_columns.push_back(frame.names[column].empty() ? format_column_label(frame, column)
                                                                           : frame.names[column]);
    }
    (loaded.set_aside_columns.empty() ? loaded.notes : loaded.warnings)
        .push_back(fmt::format("set aside {} of annotation: {}", format_count(layout.annotation.size(), "column"),
                               format_labels(layout.annotation)));
}

}  // namespace gclust::io

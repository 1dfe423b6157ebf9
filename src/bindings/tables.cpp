#include "bindings/tables.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "bindings/frames.hpp"
#include "bindings/views.hpp"
#include "core/derived_views.hpp"
#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/layout/check_layout.hpp"
#include "io/layout/column_selection.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/orientation.hpp"
#include "io/layout/sample_submatrix.hpp"
#include "io/layout/tool_layouts.hpp"
#include "io/sparse/choose_layer.hpp"
#include "io/tables/read_delimited.hpp"
#include "io/tables/read_file.hpp"
#include "io/tables/read_long_table.hpp"

namespace gclust::bindings {
namespace {

using io::throw_data_error;

/// The number of rows and of columns sampled to classify a layer's values.
constexpr std::size_t sampled_line_count = 200;

bool is_table_transposed(const Value& table, const ReadOptions& options) {
    return table["genes_in"] ? table["genes_in"].get_text() == "columns" : options.transpose;
}

std::size_t count_lines(const Value& layer, bool of_rows) {
    if (layer["sparse"]) return static_cast<std::size_t>(layer["sparse"]["shape"].get_array()(of_rows ? 0 : 1));
    if (layer["dense"]) return of_rows ? layer["dense"].get_array().rows : layer["dense"].get_array().columns;
    const std::vector<FrameColumn> fields = get_frame_columns(layer["frame"]);
    return !of_rows ? fields.size() : fields.empty() ? layer["rows"].get_texts().size() : fields[0].get_values().rows;
}

Texts number_lines(const Value& table, std::size_t count) {
    const Value& first = table["first_number"];
    const auto start = static_cast<std::size_t>(first.find<double>() ? *first.find<double>() : first.get_array()(0));
    Texts numbers;
    for (std::size_t i = 0; i < count; ++i) numbers.push_back(std::to_string(start + i));
    return numbers;
}

Texts name_lines(const Value& table, const Value& layer, bool of_rows) {
    const std::size_t count = count_lines(layer, of_rows);
    if (const Value& names = layer[of_rows ? "rows" : "columns"]) {
        if (names.get_texts().size() == count) return names.get_texts();
        throw_data_error("has {} for {}", format_count(names.get_texts().size(), "name"),
                         format_count(count, of_rows ? "row" : "column"));
    }
    return number_lines(table, count);
}

std::vector<double> sample_values(const Value& layer) {
    const Array& values = layer["dense"] ? layer["dense"].get_array() : layer["sparse"]["values"].get_array();
    const std::vector<Index> columns = io::select_evenly_spaced(values.columns, sampled_line_count);
    const std::size_t rows =
        std::min(values.rows, sampled_line_count * sampled_line_count / std::max<std::size_t>(1, columns.size()));
    std::vector<double> some;
    for (std::size_t i = 0; i < rows; ++i) {
        for (const Index column : columns) some.push_back(values(i * values.rows / rows, column));
    }
    return some;
}

const Value& choose_layer(const Value& table, const ReadOptions& options, Texts& notes) {
    const Value::Members& layers = table["layers"].get_members();
    if (!table["genes_in"]) {
        if (!options.layer.empty()) throw_data_error("has no layers, so ‹layer› does not apply; leave it out");
        return layers.at(0);
    }
    std::vector<io::LayerCandidate> offers;
    std::vector<const Value*> usable_layers;
    for (const Value& layer : layers) {
        if (layer["error"]) continue;
        usable_layers.push_back(&layer);
        offers.push_back({.name = layer.name,
                          .is_main = layer["is_main"].is_true(),
                          .is_raw = layer["is_raw"].is_true(),
                          .get_gene_count = [&] { return count_lines(layer, !is_table_transposed(table, options)); },
                          .sample_values = [&] { return sample_values(layer); }});
    }
    for (const Value& layer : layers) {
        if (layer["error"] && (layer.name == options.layer || offers.empty()))
            throw_data_error("cannot read the layer {}: {}", layer.name, layer["error"].get_text());
    }
    return *usable_layers[io::choose_layer(offers, options.layer, notes)];
}

SampleDetails describe_samples(const Value& table, std::size_t samples) {
    SampleDetails details;
    for (const FrameColumn& field : get_frame_columns(table["sheet"]))
        details.columns.push_back({field.get_name(), [field] { return field.to_trait(); }});
    for (const Value& map : table["maps"].get_members()) {
        const Array& array = map.get_array();
        if (array.rows != samples || array.columns < 2) continue;
        const auto read_columns = [array](std::size_t max_column_count) {
            Matrix coordinates(array.rows, std::min(array.columns, max_column_count));
            for (std::size_t row = 0; row < array.rows; ++row) {
                for (std::size_t column = 0; column < coordinates.get_column_count(); ++column)
                    coordinates(row, column) = array(row, column);
            }
            return coordinates;
        };
        details.embeddings.push_back({map.name, read_columns});
    }
    return details;
}

/// The columns of a plain table, by what they hold.
struct ClassifiedColumns {
    std::vector<Index> values = {};
    io::GeneColumns about_rows = {};  // the ids first
    std::string corner = {};          // the heading of those
    bool are_certain = false;
};

/// One non-numeric value gives a sample's column the type text, which must not classify it as annotation.
void reject_numbers_stored_as_text(const FrameColumn& field) {
    std::size_t numbers = 0, words = 0;
    std::optional<Index> first_word;
    for (const Index row : make_index_range(field.get_values().rows)) {
        const std::string cell = field.format_field(row);
        if (is_missing(cell)) continue;
        const bool is_number = parse_number(cell) || parse_number(cell, ',');
        ++(is_number ? numbers : words);
        if (!parse_number(cell) && !first_word) first_word = row;
    }
    if (numbers <= words) return;
    throw_data_error("the column {} holds numbers as text{}; make it numeric, or leave it out with ‹skip-columns›",
                     field.get_name(),
                     first_word ? fmt::format(", with '{}' among them", field.format_field(*first_word)) : "");
}

std::optional<std::size_t> find_ids(const Value& layer, const std::vector<FrameColumn>& fields, const Texts& names,
                                    const io::ColumnRoles& roles, const ReadOptions& options) {
    if (fields.empty()) return {};
    if (!options.id_column.empty()) return io::resolve_column(names, options.id_column, "‹id-column›");
    if (roles.ids && !layer["rows"]) return roles.ids;
    const bool is_headed = io::is_id_heading(names[0]);
    if (!layer["rows"]) return is_headed || fields[0].is_text() ? std::optional<std::size_t>(0) : std::nullopt;
    // Dropping rows from a data frame leaves it with their numbers for names. Entrez's ids are numbers too, and what
    // stands beside those is a symbol.
    const auto is_number = [](const std::string& name) { return parse_number(name).has_value(); };
    const std::string key = io::normalize_heading(names[0]);
    if (is_headed && !key.ends_with("symbol") && !key.ends_with("name") &&
        std::ranges::all_of(layer["rows"].get_texts(), is_number))
        return 0;
    return {};
}

ClassifiedColumns classify_columns(const Value& table, const Value& layer, const Texts& names,
                                   const ReadOptions& options, OpenedTable& diagnostics) {
    const std::vector<FrameColumn> fields = get_frame_columns(layer["frame"]);
    const io::ColumnRoles roles = io::find_column_roles(names);
    const std::optional<std::size_t> ids = find_ids(layer, fields, names, roles, options);
    ClassifiedColumns sorted{.are_certain = roles.has_explicit_samples || !options.sample_columns.empty()};
    sorted.corner = ids ? names[*ids] : table["corner"].get_text();
    sorted.about_rows = {{""}, {ids ? fields[*ids].format_fields() : name_lines(table, layer, true)}};
    if (ids) diagnostics.notes.push_back("took the ids from " + names[*ids]);

    Texts annotation;
    const std::vector<io::ColumnSelection> choices = io::resolve_column_selections(names, options);
    for (Index column = 0; column < names.size(); ++column) {
        if (column == ids) continue;
        const bool is_text = !fields.empty() && fields[column].is_text();
        if (is_text) {
            sorted.about_rows.headings.push_back(names[column]);
            sorted.about_rows.columns.push_back(fields[column].format_fields());
        }
        if (choices[column] == io::ColumnSelection::skipped) continue;
        const bool is_value = io::is_value_column(roles.of_column[column], choices[column]);
        if (is_value && is_text) reject_numbers_stored_as_text(fields[column]);
        if (is_value && !is_text) sorted.values.push_back(column);
        if (!is_value || is_text) annotation.push_back(names[column]);
        if (!is_value && !is_text) diagnostics.set_aside_columns.push_back(names[column]);
    }
    if (!annotation.empty()) {
        (diagnostics.set_aside_columns.empty() ? diagnostics.notes : diagnostics.warnings)
            .push_back(fmt::format("set aside {} of annotation: {}", format_count(annotation.size(), "column"),
                                   format_name_list(annotation)));
    }
    return sorted;
}

MatrixView view_selected_columns(const Value& layer, const std::vector<Index>& columns, bool is_transposed) {
    if (layer["dense"] && columns.size() == count_lines(layer, false))
        return view_array(layer["dense"].get_array(), is_transposed);
    const std::vector<FrameColumn> fields = get_frame_columns(layer["frame"]);
    std::vector<Array> vectors;
    vectors.reserve(columns.size());
    for (const Index column : columns)
        vectors.push_back(layer["dense"] ? layer["dense"].get_array().get_column(column) : fields[column].get_values());
    return view_columns(std::move(vectors), count_lines(layer, true), is_transposed);
}

void load_long_frame(const Value& layer, const Texts& names, const ReadOptions& options, io::SparseFile& file,
                     OpenedTable& diagnostics) {
    const io::LongColumns indices = io::resolve_long_columns(names, options);
    const std::vector<FrameColumn> columns = get_frame_columns(layer["frame"]);
    if (columns[indices.value].is_text())
        throw_data_error("the value column, {}, is not numeric; give ‹long› the columns in the order GENE,SAMPLE,VALUE",
                         names[indices.value]);
    TableView values(columns[indices.gene].format_fields(), {names[indices.value]},
                     view_selected_columns(layer, {static_cast<Index>(indices.value)}, false));
    LoadedTable rows{to_table(std::move(values)), {}, {}};
    rows.lines = std::views::iota(std::size_t{1}, rows.table.genes.size() + 1) | std::ranges::to<std::vector>();
    LoadedTable wide = io::pivot_long_table(std::move(rows), columns[indices.sample].format_fields(), options);
    diagnostics.warnings = std::move(wide.warnings);
    file.matrix = wrap_dense_matrix(TableView(wide.table).values);
    file.cells = std::move(wide.table.samples);
    file.genes = {{""}, {std::move(wide.table.genes)}};
}

/// The rows that a text file of the same table would keep: no contaminants, and no taxa that sum others.
std::vector<Index> find_gene_rows(const Value& layer, const Texts& names, const Texts& ids, OpenedTable& diagnostics) {
    std::vector<Index> rows = io::find_leaf_taxa(ids);
    const std::vector<FrameColumn> columns = get_frame_columns(layer["frame"]);
    for (const io::RowFilter& filter : io::find_column_roles(names).row_filters) {
        if (columns.empty()) break;
        std::erase_if(rows, [&](Index row) {
            return io::matches_glob(columns[filter.column].format_field(row), filter.pattern);
        });
    }
    if (rows.size() < ids.size()) {
        diagnostics.warnings.push_back(
            fmt::format("set aside {} of decoys, contaminants, controls or higher taxonomic ranks",
                        format_count(ids.size() - rows.size(), "row")));
    }
    return rows;
}

/// A matrix or data frame may hold anything that a table in a text file can, and is checked alike.
void load_plain_table(const Value& table, const Value& layer, const ReadOptions& options, io::SparseFile& file,
                      OpenedTable& diagnostics) {
    const Texts names = name_lines(table, layer, false);
    if (!options.long_columns.empty() && layer["frame"])
        return load_long_frame(layer, names, options, file, diagnostics);
    ClassifiedColumns sorted = classify_columns(table, layer, names, options, diagnostics);
    const TableView as_given(sorted.about_rows.columns[0], gather_elements(names, sorted.values),
                             view_selected_columns(layer, sorted.values, false));
    std::vector<std::size_t> numbers;
    numbers.reserve(sorted.values.size());
    for (const Index column : sorted.values) numbers.push_back(column + 1);
    io::check_values_layout({as_given, numbers, sorted.corner, as_given.samples, sorted.are_certain}, options);
    file.cells = options.transpose ? as_given.genes : as_given.samples;
    file.genes = options.transpose ? io::GeneColumns{{""}, {as_given.samples}} : std::move(sorted.about_rows);
    MatrixView values = view_selected_columns(layer, sorted.values, options.transpose);
    // A similarity matrix must stay square.
    if (!options.transpose && as_given.genes != as_given.samples) {
        if (const auto rows = find_gene_rows(layer, names, as_given.genes, diagnostics);
            rows.size() < as_given.genes.size()) {
            values = select_rows(values, rows);
            for (Texts& column : file.genes.columns) column = gather_elements(column, rows);
        }
    }
    file.matrix = wrap_dense_matrix(values);
}

void load_annotated_table(const Value& table, const Value& layer, bool is_transposed, io::SparseFile& file) {
    file.genes = {{""}, {name_lines(table, layer, !is_transposed)}};
    for (const FrameColumn& field : get_frame_columns(layer["genes"])) {
        if (!field.is_text()) continue;
        file.genes.headings.push_back(field.get_name());
        file.genes.columns.push_back(field.format_fields());
    }
    file.cells = name_lines(table, layer, is_transposed);
    file.details = describe_samples(table, file.cells.size());
    file.matrix = layer["sparse"] ? borrow_sparse(layer["sparse"], is_transposed)
                                  : wrap_dense_matrix(view_array(layer["dense"].get_array(), is_transposed));
}

void validate_dense_table(TableView& table, const ReadOptions& options) {
    for (const std::string& spelling : options.missing) {
        const std::optional<double> missing_code = parse_number(spelling);
        if (!missing_code) continue;
        table.values = transform_rows(table.values, [missing_code = *missing_code](Index, std::span<double> row) {
            std::ranges::replace(row, missing_code, missing);
        });
    }
    for_each_block(table.values, [&](Index first, Matrix& block) {
        const std::span<const double> values = block.values();
        const std::size_t at =
            std::ranges::find_if(values, [](double value) { return std::isinf(value); }) - values.begin();
        if (at == values.size()) return;
        throw_data_error(
            "gene {} is infinite in sample {}; avoid dividing by zero or taking its log, or make the value missing",
            table.genes[first + at / block.get_column_count()], table.samples[at % block.get_column_count()]);
    });
}

}  // namespace

io::SparseTable open_memory_table(const Value& table, const ReadOptions& options) {
    if (table["genes_in"] && options.transpose)
        throw UsageError(
            fmt::format("this class has its genes in {}; leave out ‹transpose›", table["genes_in"].get_text()));
    io::SparseFile file;
    OpenedTable diagnostics;
    const Value& layer = choose_layer(table, options, file.notes);
    if (count_lines(layer, true) == 0 || count_lines(layer, false) == 0) throw_data_error("is empty");
    ReadOptions rest = options;
    rest.transpose = false;
    if (table["genes_in"] || layer["sparse"]) {
        load_annotated_table(table, layer, is_table_transposed(table, options), file);
        // Scanpy's matrices have cells in rows and 10x's have genes there, and a bare one does not say which it is.
        const bool is_unstated = !table["genes_in"] && !options.transpose && !options.genes_in_rows;
        if (is_unstated && io::has_genes_in_columns(file.matrix.get_view()))
            throw_data_error("seems to have cells in rows; use ‹transpose›, or ‹genes-in-rows› if the rows are genes");
    } else {
        load_plain_table(table, layer, options, file, diagnostics);
        rest.sample_columns = rest.skip_columns = {};
        if (layer["frame"]) rest.id_column = {};
        if (layer["frame"]) rest.long_columns = {};
    }
    std::ranges::move(diagnostics.notes, std::back_inserter(file.notes));
    file.warnings = std::move(diagnostics.warnings);
    if (layer["warning"]) file.warnings.push_back(layer["warning"].get_text());

    io::SparseTable opened = io::finalize_sparse_table(std::move(file), rest);
    opened.opened.set_aside_columns = std::move(diagnostics.set_aside_columns);
    if (!layer["sparse"]) {
        opened.to_dense = nullptr;
        validate_dense_table(opened.opened.table, options);
    }
    return opened;
}

Axis get_axis(const Value& table, AxisKind kind, const ReadOptions& options) {
    Texts notes;
    const Value& layer = choose_layer(table, options, notes);
    const bool of_rows = (kind == AxisKind::genes) != is_table_transposed(table, options);
    if (!options.long_columns.empty() && layer["frame"]) {
        const TableView wide = open_memory_table(table, options).opened.table;
        return {kind == AxisKind::genes ? wide.genes : wide.samples};
    }
    if (of_rows && layer["frame"]) {
        const std::vector<FrameColumn> columns = get_frame_columns(layer["frame"]);
        const Texts headings = name_lines(table, layer, false);
        if (const auto ids = find_ids(layer, columns, headings, io::find_column_roles(headings), options))
            return {columns[*ids].format_fields()};
    }
    Axis axis{name_lines(table, layer, of_rows), !layer[of_rows ? "rows" : "columns"]};
    const bool is_anndata = table["genes_in"].get_text() == "columns";
    axis.has_default_names = axis.is_unnamed || (is_anndata && axis.names == number_lines(table, axis.names.size()));
    return axis;
}

}  // namespace gclust::bindings

#include "io/tables/read_long_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/id_index.hpp"
#include "core/message_format.hpp"
#include "core/parallel.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/column_selection.hpp"
#include "io/limits.hpp"
#include "io/tables/parse_values.hpp"

namespace gclust::io {
namespace {

std::vector<std::string> read_text_column(const Grid& grid, const std::vector<Row>& rows, std::size_t column) {
    constexpr std::size_t rows_per_chunk = 16'384;
    std::vector<std::string> fields(rows.size());
    parallel_for_chunks(rows.size(), rows_per_chunk, [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end; ++row) {
            FieldReader reader = grid.make_reader(rows[row]);
            for (std::size_t skipped = 0; skipped < column; ++skipped) reader.read_field();
            fields[row] = reader.read_field();
        }
    });
    return fields;
}

}  // namespace

LongColumns resolve_long_columns(const Fields& names, const ReadOptions& options) {
    if (options.long_columns.size() != 3)
        throw UsageError(fmt::format("‹long› takes 3 columns, GENE,SAMPLE,VALUE, got {}", options.long_columns.size()));
    if (options.transpose || !options.id_column.empty())
        throw UsageError(
            "‹transpose› and ‹id-column› are not supported with ‹long›, which names the columns; omit them");
    const auto resolve = [&](std::size_t index) {
        return resolve_column(names, options.long_columns[index], "‹long›");
    };
    const LongColumns columns{resolve(0), resolve(1), resolve(2)};
    if (columns.gene == columns.sample || columns.gene == columns.value || columns.sample == columns.value)
        throw UsageError("‹long› names one column twice; give GENE,SAMPLE,VALUE");
    return columns;
}

LoadedTable pivot_long_table(LoadedTable rows, const std::vector<std::string>& samples, const ReadOptions& options) {
    const std::vector<std::string>& genes = rows.table.genes;
    IdIndex all_samples(0);
    for (const std::string& sample : samples) all_samples.add(sample);
    const std::vector<ColumnSelection> selections =
        resolve_column_selections({all_samples.get_ids().begin(), all_samples.get_ids().end()}, options);

    struct Entry {
        Index row, gene, sample;
    };
    std::vector<Entry> entries;
    std::vector<std::string> unnamed_lines, symbols;
    IdIndex gene_index(0), sample_index(0);
    bool has_symbols = !rows.symbols.empty();
    for (Index row = 0; row < genes.size(); ++row) {
        if (genes[row].empty() || samples[row].empty()) {
            unnamed_lines.push_back(fmt::format("line {}", rows.lines[row]));
        } else if (selections[all_samples.find(samples[row])] != ColumnSelection::skipped) {
            const Index gene =
                entries.emplace_back(row, gene_index.add(genes[row]), sample_index.add(samples[row])).gene;
            if (has_symbols && gene == symbols.size()) symbols.push_back(rows.symbols[row]);
            // A column that varies within a gene describes something else.
            has_symbols = has_symbols && symbols[gene] == rows.symbols[row];
        }
    }
    if (entries.empty())
        throw_data_error("has no row with both a gene and a sample; check the columns given to ‹long›");
    check_table_size(gene_index.size(), sample_index.size());
    Table table{{gene_index.get_ids().begin(), gene_index.get_ids().end()},
                {sample_index.get_ids().begin(), sample_index.get_ids().end()},
                Matrix(gene_index.size(), sample_index.size(), missing)};
    const auto get_value = [&](const Entry& entry) { return rows.table.values(entry.row, 0); };
    std::erase_if(entries, [&](const Entry& entry) { return std::isnan(get_value(entry)); });
    for (const Entry& entry : entries) {
        double& value = table.values(entry.gene, entry.sample);
        if (!std::isnan(value) && value != get_value(entry)) {
            const Entry& first = *std::ranges::find_if(
                entries, [&](const Entry& other) { return other.gene == entry.gene && other.sample == entry.sample; });
            throw_data_error(
                "lines {} and {} have different values for gene '{}' in sample '{}'; give ‹long› columns that "
                "identify each value, or exclude a repeated control sample with ‹skip-columns›",
                rows.lines[first.row], rows.lines[entry.row], make_excerpt(genes[entry.row]),
                make_excerpt(samples[entry.row]));
        }
        value = get_value(entry);
    }
    if (!unnamed_lines.empty()) {
        rows.warnings.push_back(fmt::format("set aside {} without a gene or sample: {}",
                                            format_count(unnamed_lines.size(), "row"),
                                            format_name_list(unnamed_lines)));
        rows.set_aside_rows.append_range(unnamed_lines);
    }
    if (!has_symbols) symbols.clear();
    return {.table = std::move(table),
            .notes = std::move(rows.notes),
            .warnings = std::move(rows.warnings),
            .symbols = std::move(symbols),
            .set_aside_rows = std::move(rows.set_aside_rows)};
}

LoadedTable read_long_table(const Grid& grid, const ReadOptions& options) {
    // Parse it as one sample's table. `sample_columns` and `skip_columns` apply after the pivot.
    ReadOptions row_options = options;
    row_options.sample_columns = row_options.skip_columns = {};
    row_options.one_sample = true;
    row_options.id_column = "1";
    TableLayout layout = detect_table_layout(grid, row_options);
    const LongColumns columns = resolve_long_columns(layout.frame.names, options);
    layout.id_column = columns.gene;

    layout.value_columns = {static_cast<Index>(columns.value)};
    layout.symbol_column = find_table_symbol_column(grid, layout);
    if (layout.symbol_column == columns.value) layout.symbol_column.reset();
    LoadedTable rows = parse_values(grid, layout, row_options);
    if (rows.table.samples.empty()) {
        throw_data_error("the value column, {}, is not numeric; give ‹long› the columns in the order GENE,SAMPLE,VALUE",
                         format_column_label(layout.frame, columns.value));
    }
    return pivot_long_table(std::move(rows), read_text_column(grid, layout.frame.rows, columns.sample), options);
}

}  // namespace gclust::io

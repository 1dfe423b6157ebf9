#include "io/sparse/sparse_file.hpp"

#include <algorithm>
#include <set>

#include "core/derived_views.hpp"
#include "core/fields.hpp"
#include "core/message_format.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/column_selection.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/symbols.hpp"
#include "io/limits.hpp"
#include "io/sparse/cell_sorter.hpp"

namespace gclust::io {
namespace {

/// Enough to tell a column of symbols from one of descriptions.
constexpr std::size_t symbol_sample_size = 2000;

/// Scanpy indexes var by symbol, and stores the ids in a column with such a heading.
bool is_gene_id_heading(const std::string& heading) { return normalize_heading(heading).starts_with("geneid"); }

std::optional<std::size_t> find_symbols(const GeneColumns& genes, std::size_t ids) {
    std::vector<Fields> rows(std::min(genes.columns[0].size(), symbol_sample_size));
    for (const Fields& column : genes.columns) {
        for (std::size_t row = 0; row < rows.size(); ++row) rows[row].push_back(column[row]);
    }
    if (const auto headed = find_symbol_column(genes.headings, rows, ids)) return headed;
    return ids > 0 && is_gene_id_heading(genes.headings[ids]) ? std::optional<std::size_t>(0) : std::nullopt;
}

/// The heading of the symbol column differs between formats, so any common synonym selects it.
std::size_t choose_id_column(const GeneColumns& genes, const std::string& requested_name) {
    if (requested_name.empty()) return 0;
    const std::string key = normalize_heading(requested_name);
    const bool means_symbols = key.ends_with("symbol") || key.ends_with("symbols") || key.ends_with("name");
    if (means_symbols && std::ranges::count(genes.headings, requested_name) == 0) {
        if (const auto symbols = find_symbols(genes, 0)) return *symbols;
        if (std::ranges::any_of(std::span(genes.headings).subspan(1), is_gene_id_heading)) return 0;
    }
    return resolve_column(genes.headings, requested_name, "‹id-column›");
}

bool is_expression_type(const std::string& type) {
    const std::string key = normalize_heading(type);
    return key == "geneexpression" || key == "gene\u00a0expression";
}

/// Excludes the features whose type is not gene expression.
std::vector<Index> find_expression_features(const GeneColumns& genes, const Fields& ids, OpenedTable& opened) {
    std::vector<Index> kept = make_index_range(ids.size());
    const auto types = std::find_if(genes.columns.begin() + 1, genes.columns.end(), [](const Fields& column) {
        return std::ranges::any_of(column, is_expression_type);
    });
    if (types == genes.columns.end()) return kept;
    std::set<std::string> others;
    std::erase_if(kept, [&](Index gene) {
        const std::string& type = (*types)[gene];
        if (is_missing(type) || is_expression_type(type)) return false;
        others.insert(make_excerpt(type));
        opened.set_aside_rows.push_back(ids[gene]);
        return true;
    });
    if (!others.empty()) {
        opened.warnings.push_back(fmt::format("set aside {} of other types than Gene Expression: {}",
                                              format_count(ids.size() - kept.size(), "feature"),
                                              format_name_list(Fields(others.begin(), others.end()))));
    }
    return kept;
}

/// Returns the file's rows that are kept.
std::vector<Index> name_genes(const GeneColumns& genes, const ReadOptions& options, OpenedTable& opened) {
    const std::size_t column = choose_id_column(genes, options.id_column);
    const Fields& ids = genes.columns[column];
    if (!genes.headings[column].empty())
        opened.notes.push_back(fmt::format("named the genes by the column {}", genes.headings[column]));
    std::vector<Index> kept = find_expression_features(genes, ids, opened);
    if (kept.size() < std::min(ids.size(), options.min_genes))
        throw_data_error("has {} left, once it has {}", format_count(kept.size(), "gene"), opened.warnings.back());
    opened.table.genes = gather_elements(ids, kept);
    if (const auto symbols = find_symbols(genes, column)) {
        for (const Index gene : kept) opened.symbols.emplace_back(parse_symbol(genes.columns[*symbols][gene]));
    }
    return kept;
}

void reject_text_options(const ReadOptions& options) {
    const std::string_view given = !options.sheet.empty()     ? "‹sheet›"
                                   : options.header_line != 0 ? "‹header-line›"
                                   : options.no_header        ? "‹no-header›"
                                                              : "";
    if (!given.empty())
        throw_data_error("is a matrix whose format fixes its layout, so {} does not apply; leave it out", given);
}

MatrixView transpose_sparse_matrix(const MatrixView& view) {
    CellSorter sorter(view.get_column_count(), view.get_row_count());
    for_each_sparse_block(view, [&](std::size_t first, const SparseBlock& block) {
        for (std::size_t column = 0; column < block.get_column_count(); ++column) {
            for (std::size_t at = block.starts[column]; at < block.starts[column + 1]; ++at)
                sorter.add_entry(first + column, block.rows[at], block.values[at]);
        }
    });
    return sorter.build_matrix().get_view();
}

void replace_missing_values(Matrix& values, const std::vector<std::string>& spellings) {
    for (const std::string& spelling : spellings) {
        if (const auto number = parse_number(spelling)) std::ranges::replace(values.values(), *number, missing);
    }
}

}  // namespace

void check_declared_size(double genes, double cells, StorageMode storage_mode) {
    storage_mode == StorageMode::dense ? check_table_size(genes, cells) : check_table_dimensions(genes, cells);
}

SparseTable apply_options(SparseFile file, const ReadOptions& options) {
    reject_text_options(options);
    OpenedTable opened;
    opened.notes = std::move(file.notes);
    opened.warnings = std::move(file.warnings);
    if (options.decimal == ',') opened.notes.emplace_back("‹decimal› applies only to the other files");
    std::vector<Index> genes = name_genes(file.genes, options, opened);

    const std::vector<ColumnSelection> choices = resolve_column_selections(file.cells, options);
    std::vector<Index> cells = make_index_range(choices.size());
    const bool keeps_all =
        std::erase_if(cells, [&](Index cell) { return choices[cell] == ColumnSelection::skipped; }) == 0;
    TableView& table = opened.table;
    table.samples = keeps_all ? std::move(file.cells) : gather_elements(file.cells, cells);
    opened.details = keeps_all ? std::move(file.details) : select_samples(file.details, cells);
    table.values = select_columns(file.matrix.get_view(), cells);
    if (genes.size() < file.matrix.genes) table.values = select_rows(table.values, genes);

    if (options.transpose) {
        table = {std::move(table.samples), std::move(table.genes), transpose_sparse_matrix(table.values)};
        opened.symbols.clear();
        opened.details = {};
        opened.transposed = true;
    }
    const auto to_dense = [matrix = std::move(file.matrix), genes = std::move(genes), cells = std::move(cells),
                           options] {
        Table dense{Fields(genes.size()), Fields(cells.size()), matrix.to_dense(genes, cells)};
        replace_missing_values(dense.values, options.missing);
        return options.transpose ? transpose_table(dense).values : std::move(dense.values);
    };
    return {std::move(opened), to_dense};
}

}  // namespace gclust::io

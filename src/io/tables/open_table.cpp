#include "io/open_table.hpp"

#include <algorithm>
#include <cmath>

#include "core/fields.hpp"
#include "core/ids.hpp"
#include "gclust/core/match_names.hpp"
#include "gclust/core/stored_views.hpp"
#include "io/data_error.hpp"
#include "io/registry/file_formats.hpp"
#include "io/sparse/cell_sorter.hpp"
#include "io/sparse/directories.hpp"
#include "io/sparse/join_cells.hpp"
#include "io/tables/read_file.hpp"
#include "models/cells/recognise_cells.hpp"

namespace gclust {
namespace {

using namespace io;
using Names = std::vector<std::string>;

/// A gap is a sign of bulk data only in text. Among cells it is damage, which must not turn them into bulk samples.
TableView fill_missing_entries(TableView table) {
    const auto read = [view = table.values](std::size_t first, std::size_t count, SparseBlock& block) {
        view.read_columns(first, count, block);
        std::ranges::replace_if(block.values, [](float value) { return std::isnan(value); }, 1);
    };
    table.values = view_sparse_columns(table.genes.size(), table.samples.size(), read);
    return table;
}

/// A table of text has no `to_dense`.
SparseTable open_file(const std::string& file, const ReadOptions& options) {
    auto read = read_file(file, options, StorageMode::view);
    SparseTable part;
    if (auto* const text = std::get_if<LoadedTable>(&read)) {
        TableView view = text->table;
        part.opened = {replace_table(std::move(*text), std::move(view))};
    } else {
        part = std::move(std::get<SparseTable>(read));
    }
    return part;
}

bool has_single_cells(const SparseTable& part) {
    return is_single_cells(part.to_dense ? fill_missing_entries(part.opened.table) : part.opened.table);
}

MatrixView convert_to_sparse(const MatrixView& view) {
    if (view.is_sparse()) return view;
    CellSorter sorter(view.get_row_count(), view.get_column_count());
    std::vector<double> values(view.get_column_count());
    for (Index gene = 0; gene < view.get_row_count(); ++gene) {
        view.read(gene, values);
        for (Index cell = 0; cell < values.size(); ++cell) sorter.add_entry(gene, cell, values[cell]);
    }
    return sorter.build_matrix().get_view();
}

/// Cells can have no gaps. The view now refuses one when it comes to it.
void require_finite(OpenedTable& opened, const std::string& path, const ReadOptions& options) {
    TableView& table = opened.table;
    const auto read = [view = table.values, genes = table.genes, name = get_input_name(path)](
                          std::size_t first, std::size_t count, SparseBlock& block) {
        view.read_columns(first, count, block);
        const auto is_finite = [](float value) { return std::abs(value) <= std::numeric_limits<float>::max(); };
        if (std::ranges::count_if(block.values, is_finite) == std::ssize(block.values)) return;
        const std::size_t at = std::ranges::find_if_not(block.values, is_finite) - block.values.begin();
        const std::size_t cell = first + (std::ranges::upper_bound(block.starts, at) - block.starts.begin());
        throw_data_error("{}: gene {} is {} in cell {}, but every value of single cells must be a finite number", name,
                         genes[block.rows[at]], block.values[at], cell);
    };
    table.values = view_sparse_columns(table.genes.size(), table.samples.size(), read);
    if (std::ranges::any_of(options.missing, [](const std::string& text) { return parse_number(text).has_value(); }))
        opened.warnings.emplace_back("cells have no gaps, so ‹missing› applies only to the sample sheet");
}

OpenedTable finalize_table(SparseTable part, const std::string& path, const ReadOptions& options) {
    if (!part.to_dense) return std::move(part.opened);
    if (part.opened.is_cells) {
        require_finite(part.opened, path, options);
    } else {
        part.opened.table.values = add_path_to_errors(path, [&] { return read_dense_values(part); });
        part.opened.notes.emplace_back(
            "is taken as bulk samples, since it has too few columns or zeros for single cells, or scaled values");
    }
    return std::move(part.opened);
}

bool are_cells_when_joined(const std::vector<OpenedTable>& tables, const Names& files) {
    // Cohorts may have different ids, and be joined by their symbols.
    const auto shares_genes = [&](const OpenedTable& other) {
        return match_names(tables[0].table.genes, other.table.genes, NameKind::gene).exact > 0;
    };
    return std::ranges::all_of(tables, shares_genes) && is_single_cells(join_cells(tables, files).table);
}

/// Nothing unless the parts are cells. A sample too small to tell counts as cells if the whole does.
std::optional<OpenedTable> join_if_cells(const std::vector<SparseTable>& parts, const Names& files,
                                         const ReadOptions& options) {
    const auto may_be_cells = [](const SparseTable& part) { return part.to_dense || part.opened.is_cells; };
    if (!std::ranges::all_of(parts, may_be_cells)) return {};
    std::vector<OpenedTable> tables;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        TableView& table = tables.emplace_back(parts[i].opened).table;
        table.values = convert_to_sparse(table.values);
    }
    if (std::ranges::none_of(tables, &OpenedTable::is_cells) && !are_cells_when_joined(tables, files)) return {};
    for (std::size_t i = 0; i < parts.size(); ++i) require_finite(tables[i], files[i], options);
    OpenedTable joined = join_cells(tables, files);
    joined.is_cells = true;
    std::ranges::move(deduplicate_ids(joined.table.samples, "cell name"), std::back_inserter(joined.warnings));
    return joined;
}

}  // namespace

std::vector<OpenedTable> open_tables(const std::vector<std::string>& paths, const ReadOptions& options) {
    std::vector<TableSource> sources(paths.size());
    std::ranges::transform(paths, sources.begin(), [](const std::string& path) { return TableSource{path}; });
    return open_table_sources(sources, options);
}

std::vector<OpenedTable> io::open_table_sources(const std::vector<TableSource>& sources, const ReadOptions& options) {
    std::vector<Names> files_of_path;
    Names files;
    std::vector<SparseTable> parts;
    for (const auto& [path, open_in_memory] : sources) {
        const Names& found = files_of_path.emplace_back(
            open_in_memory ? Names{path} : add_path_to_errors(path, [&] { return find_matrices(path); }));
        ReadOptions own = options;
        if (found.size() > 1) own.min_samples = 1;
        for (const std::string& file : found) {
            files.push_back(file);
            add_path_to_errors(file, [&] {
                parts.push_back(open_in_memory ? open_in_memory(options) : open_file(file, own));
                parts.back().opened.is_cells = has_single_cells(parts.back());
            });
        }
    }
    std::vector<OpenedTable> tables;
    if (auto joined = parts.size() > 1 ? join_if_cells(parts, files, options) : std::nullopt) {
        tables.push_back(std::move(*joined));
        return tables;
    }
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (files_of_path[i].size() > 1)
            add_path_to_errors(sources[i].name, [&] { throw_multiple_matrices(files_of_path[i]); });
        tables.push_back(finalize_table(std::move(parts[i]), sources[i].name, options));
    }
    return tables;
}

bool is_matrix_file(const std::string& path) {
    const std::vector<std::string> files = list_table_files(path);
    return files.size() > 1 || detect_file_format(files.front()).read_from_path != nullptr;
}

OpenedTable open_table(const std::string& path, const ReadOptions& options) {
    return std::move(open_tables({path}, options).front());
}

}  // namespace gclust

#include "io/tables/read_delimited.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/fields.hpp"
#include "core/id_index.hpp"
#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/check_layout.hpp"
#include "io/layout/gct_and_geo.hpp"
#include "io/layout/headings.hpp"
#include "io/tables/parse_values.hpp"
#include "io/tables/read_long_table.hpp"

namespace gclust::io {
namespace {

void retain_genes(LoadedTable& loaded, const std::vector<Index>& genes) {
    loaded.table = select_genes(loaded.table, genes);
    if (!loaded.symbols.empty()) loaded.symbols = gather_elements(loaded.symbols, genes);
    std::vector<std::size_t>& locations = loaded.transposed ? loaded.columns : loaded.lines;
    if (!locations.empty()) locations = gather_elements(locations, genes);
}

void sum_repeated_ids(LoadedTable& loaded) {
    Table& table = loaded.table;
    IdIndex ids(table.genes.size());
    std::vector<Index> first_rows;
    for (Index row = 0; row < table.genes.size(); ++row) {
        if (const Index id = ids.add(table.genes[row]); id == first_rows.size()) {
            first_rows.push_back(row);
        } else {
            const std::span<double> sums = table.values.get_row(first_rows[id]);
            std::ranges::transform(sums, table.values.get_row(row), sums.begin(), std::plus());
        }
    }
    if (first_rows.size() == table.genes.size()) return;
    if (std::ranges::any_of(table.values.values(), [](double value) { return std::isinf(value); }))
        throw_data_error("the sum of the rows of a repeated gene id overflows; check the values");
    retain_genes(loaded, first_rows);
    loaded.notes.emplace_back("summed the rows of each repeated gene id");
}

void remove_parent_taxa(LoadedTable& loaded) {
    const std::vector<std::string>& ids = loaded.table.genes;
    const std::vector<Index> leaves = find_leaf_taxa(ids);
    // A similarity matrix must stay square.
    if (leaves.size() == ids.size() || std::ranges::any_of(loaded.table.samples, is_lineage)) return;
    const std::size_t first = loaded.set_aside_rows.size();
    for (Index row = 0; row < ids.size(); ++row) {
        if (!std::ranges::binary_search(leaves, row)) loaded.set_aside_rows.push_back(ids[row]);
    }
    loaded.warnings.push_back(fmt::format("kept the lowest rank of each lineage, and set aside totals such as {}",
                                          make_excerpt(loaded.set_aside_rows[first])));
    retain_genes(loaded, leaves);
}

LoadedTable read_wide_table(const Grid& grid, ReadOptions options) {
    TableLayout layout = detect_table_layout(grid, options);
    options.transpose = layout.has_samples_in_rows;
    LoadedTable loaded = parse_values(grid, layout, options);
    if (layout.roles.sums_repeated_ids) sum_repeated_ids(loaded);
    check_layout(grid, layout, loaded, options);
    report_columns(grid, layout, loaded);
    if (!layout.has_samples_in_rows) return loaded;
    loaded.table = transpose_table(loaded.table);
    loaded.transposed = true;
    if (!layout.column_symbols.empty()) {
        for (const std::size_t number : loaded.columns) loaded.symbols.push_back(layout.column_symbols[number - 1]);
    }
    return loaded;
}

}  // namespace

std::vector<Index> find_leaf_taxa(const std::vector<std::string>& ids) {
    IdIndex ancestors(0);
    for (const std::string_view id : ids) {
        if (!is_lineage(id)) continue;
        for (std::size_t end = id.find('|'); end != std::string_view::npos; end = id.find('|', end + 1))
            ancestors.add(id.substr(0, end));
    }
    std::vector<Index> leaves = make_index_range(ids.size());
    if (ancestors.size() == 0) return leaves;
    std::erase_if(leaves, [&](Index row) {
        const std::string label = to_lower_case(ids[row]);
        return ancestors.contains(ids[row]) || label == "unclassified" || label == "unknown";
    });
    return leaves;
}

LoadedTable read_delimited_table(Source source, const std::string& path, const ReadOptions& options) {
    if (is_soft(source.text.view)) source.separator = '\t';
    Grid grid = split_rows(std::move(source));
    extract_geo_table(grid);
    LoadedTable loaded = options.long_columns.empty() ? read_wide_table(grid, options) : read_long_table(grid, options);
    remove_parent_taxa(loaded);
    if (grid.lacks_final_newline() && is_pipe(path))
        loaded.warnings.emplace_back("the last line has no line end, so the step that wrote it may have been stopped");
    return loaded;
}

}  // namespace gclust::io

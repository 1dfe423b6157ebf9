#include "io/read_gene_names.hpp"

#include <algorithm>
#include <map>
#include <optional>
#include <ranges>
#include <set>

#include "io/data_error.hpp"
#include "io/delimited/field_text.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/sample_submatrix.hpp"
#include "io/layout/symbols.hpp"
#include "io/read_text.hpp"
#include "io/side_files/known_genes.hpp"

namespace gclust {
namespace {

using namespace io;

/// Titles and comments may stand above the header.
constexpr std::size_t max_header_search_rows = 30;

std::size_t find_known_id_column(const std::vector<FieldList>& rows, const std::vector<std::string>& genes) {
    const KnownGenes known(genes, rows);
    std::vector<std::set<Index>> found;
    for (const FieldList& row : rows) {
        std::size_t column = 0;
        for (const std::string_view field : row) {
            if (found.size() == column) found.emplace_back();
            if (const Index gene = known.find(field); gene != IdIndex::none) found[column].insert(gene);
            ++column;
        }
    }
    const auto most = std::ranges::max_element(found, {}, &std::set<Index>::size);
    if (most->empty()) {
        throw_data_error("has none of the table's ids, such as '{}'; it needs a column of those and one of symbols",
                         genes.empty() ? "" : make_excerpt(genes[0]));
    }
    return most - found.begin();
}

struct SymbolColumn {
    std::size_t index;
    bool has_aliases = false;
};

/// By its heading, or else the first column of single words that vary with the ids. Ensembl ids come last.
SymbolColumn choose_symbol_column(std::span<const FieldList> rows, std::size_t ids) {
    const auto copy_fields = [](const FieldList& row) { return Fields(row.begin(), row.end()); };
    const auto leading = rows.first(std::min(rows.size(), max_header_search_rows));
    const auto leading_fields = leading | std::views::transform(copy_fields) | std::ranges::to<std::vector>();
    std::optional<SymbolColumn> named;
    for (std::size_t row = 0; row + 1 < leading.size() && !named; ++row) {
        const Fields headings = get_aligned_headings(leading[row], leading.back());
        if (const auto column = find_symbol_column(headings, std::span(leading_fields).subspan(row + 1), ids))
            named = {*column, is_alias_heading(headings[*column])};
    }
    // The second half has no titles or header.
    rows = rows.subspan(rows.size() / 2);
    std::vector<Fields> sample;
    for (const Index row : select_evenly_spaced(rows.size(), max_type_inference_rows))
        sample.push_back(copy_fields(rows[row]));
    if (named && !has_ensembl_ids(sample, named->index)) return *named;

    const std::size_t width = std::ranges::max(sample, {}, &Fields::size).size();
    const auto is_varied = [&](std::size_t column) {
        std::set<std::string_view> symbols, genes;
        for (const Fields& row : sample) {
            if (std::max(column, ids) >= row.size() || parse_symbol(row[column]).empty()) continue;
            symbols.insert(row[column]);
            genes.insert(row[ids]);
        }
        // Several transcripts or probes share a symbol, but far fewer than share a status or a biotype.
        return 4 * symbols.size() > genes.size();
    };
    std::vector<Index> candidates = make_index_range(width);
    std::erase_if(candidates,
                  [&](Index column) { return column == ids || !has_symbols(sample, column) || !is_varied(column); });
    const auto symbols =
        std::ranges::find_if(candidates, [&](Index column) { return !has_ensembl_ids(sample, column); });
    if (symbols != candidates.end()) return {*symbols};
    if (named) return *named;
    if (!candidates.empty()) return {candidates.front()};
    if (std::ranges::max(leading_fields, {}, &Fields::size).size() != 2 || ids > 1)
        throw_data_error("has no column of symbols beside the ids; name that column 'symbol'");
    return {1 - ids};
}

}  // namespace

GeneNames read_gene_names(const std::string& path, const std::vector<std::string>& genes, const ReadOptions& options) {
    const std::vector<FieldList> rows = read_text_rows(path, options).rows;
    return add_path_to_errors(path, [&] { return to_gene_names(rows, genes); });
}

GeneNames to_gene_names(const std::vector<FieldList>& rows, const std::vector<std::string>& genes) {
    const std::size_t ids = find_known_id_column(rows, genes);
    const SymbolColumn symbols = choose_symbol_column(rows, ids);
    std::map<std::string_view, std::set<std::string>> listed;
    for (const FieldList& row : rows) {
        if (!row[ids].empty()) listed[row[ids]].insert(parse_symbol(row[symbols.index], symbols.has_aliases));
    }
    GeneNames names;
    for (const auto& [id, own] : listed) {
        names.ids.emplace_back(id);
        std::string& group = names.symbols.emplace_back();
        for (const std::string_view symbol : own) add_to_group(group, symbol);
    }
    return names;
}

GeneNames get_embedded_gene_names(const ModuleTable& modules) {
    Fields headings;
    std::vector<const Fields*> columns;
    std::vector<Fields> top(std::min(modules.genes.size(), max_header_search_rows));
    for (const Column& column : modules.columns) {
        const auto* const fields = std::get_if<Fields>(&column.values);
        if (fields == nullptr) continue;
        headings.push_back(column.name);
        columns.push_back(fields);
        for (std::size_t row = 0; row < top.size(); ++row) top[row].push_back((*fields)[row]);
    }
    const auto column = find_symbol_column(headings, top, headings.size());
    if (!column) return {};
    GeneNames names{modules.genes};
    for (const std::string& field : *columns[*column])
        names.symbols.push_back(parse_symbol(field, is_alias_heading(headings[*column])));
    return names;
}

}  // namespace gclust

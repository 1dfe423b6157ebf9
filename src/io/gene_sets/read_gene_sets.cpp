#include "io/read_gene_sets.hpp"

#include <algorithm>

#include "io/data_error.hpp"
#include "io/gene_sets/formats.hpp"
#include "io/side_files/text_rows.hpp"

namespace gclust {
namespace {

using namespace io;

/// A header has at most this many titles above it.
constexpr std::size_t max_title_rows = 10;

/// NCBI and eggNOG-mapper start the header as a comment.
void drop_comments(TextRows& text, const KnownGenes& known, const std::string& set_column) {
    TextRows kept;
    for (std::size_t i = 0; i < text.rows.size(); ++i) {
        const std::string_view first = text.rows[i][0];
        const bool marked = first.starts_with('#') || first.starts_with('!') || first.starts_with("```");
        const bool heads =
            kept.rows.empty() && marked && !first.starts_with("# ") && is_set_header(text.rows[i], known, set_column);
        if (marked && !heads && !known.contains(first)) continue;
        kept.rows.push_back(std::move(text.rows[i]));
        kept.lines.push_back(text.lines[i]);
    }
    text = std::move(kept);
}

/// From the header on, if there is one, or else from the first row that has several fields.
std::span<const FieldList> skip_title_rows(std::span<const FieldList> rows, const KnownGenes& known,
                                           const std::string& set_column) {
    for (std::size_t row = 0; row < std::min(rows.size(), max_title_rows); ++row) {
        if (is_set_header(rows[row], known, set_column)) return rows.subspan(row);
        if (rows[row].has_field(1) && std::ranges::any_of(rows[row], [&](auto field) { return known.contains(field); }))
            break;
    }
    return {std::ranges::find_if(rows, [](const FieldList& row) { return row.has_field(1); }), rows.end()};
}

GeneSets parse_rows(TextRows text, const std::vector<std::string>& known_genes, const std::string& set_column) {
    const KnownGenes known(known_genes, text.rows);
    SetsByName sets;
    sets.notes = std::move(text.notes);
    drop_comments(text, known, set_column);
    const std::span<const FieldList> rows = skip_title_rows(text.rows, known, set_column);
    if (rows.empty()) return {};
    if (!set_column.empty()) {
        parse_long_table(rows, compute_set_file_statistics(rows, known), known, set_column, sets);
    } else if (std::ranges::any_of(rows, is_gaf_line)) {
        parse_gaf(text, sets);
    } else if (is_membership_matrix(rows)) {
        parse_membership_matrix(rows, sets);
    } else if (const SetFileStatistics statistics = compute_set_file_statistics(rows, known);
               is_gmx(rows, statistics, known)) {
        parse_gmx(rows, known, sets);
    } else if (!parse_long_table(rows, statistics, known, set_column, sets)) {
        parse_gmt(rows, statistics, sets);
    }
    return {std::move(sets.sets), std::move(sets.aliases), std::move(sets.notes), std::move(sets.warnings)};
}

GeneSets sort_gene_sets(GeneSets sets) {
    if (sets.sets.empty())
        throw_data_error("contains no gene sets; give GMT, GAF, or a table with a column of genes and one of sets");
    std::ranges::sort(sets.sets, {}, &GeneSet::name);
    return sets;
}

}  // namespace

GeneSets read_gene_sets(const std::string& path, const std::vector<std::string>& known_genes,
                        const ReadOptions& options) {
    return add_path_to_errors(path, [&] {
        Source source = read_source(path, {.encoding = options.encoding});
        if (!is_json(source.text.view)) return to_gene_sets(split_text_rows(std::move(source)), known_genes, options);
        if (!options.set_column.empty()) throw_data_error("is JSON, so ‹set-column› does not apply; omit it");
        return sort_gene_sets(parse_json(source.text.view));
    });
}

GeneSets to_gene_sets(TextRows rows, const std::vector<std::string>& known_genes, const ReadOptions& options) {
    return sort_gene_sets(parse_rows(std::move(rows), known_genes, options.set_column));
}

}  // namespace gclust

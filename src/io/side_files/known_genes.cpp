#include "io/side_files/known_genes.hpp"

#include <algorithm>
#include <ranges>

#include "core/fields.hpp"
#include "core/ids.hpp"
#include "gclust/core/match_names.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/sample_submatrix.hpp"

namespace gclust::io {

namespace {

/// Wider rows are gene sets, whose further fields resemble these.
constexpr std::size_t max_affix_columns = 40;

std::vector<Affixes> find_majority_affixes(const IdIndex& names) {
    return find_shared_affixes(names.get_ids(), names.size() / 2 + 1);
}

}  // namespace

KnownGenes::KnownGenes(const std::vector<std::string>& genes, std::span<const FieldList> rows) : index_(genes.size()) {
    for (const std::string& gene : genes) {
        add_gene(get_original_id(gene));
        for (const std::string_view member : split_group_members(get_original_id(gene))) add_gene(member);
    }
    if (!has_enough_hits(rows)) learn_affixes(genes, rows);
}

Index KnownGenes::find(std::string_view field) const {
    Index gene = index_.find(normalise_gene_name(field));
    for (const Affixes& affixes : file_affixes_) {
        if (gene == IdIndex::none) gene = index_.find(normalise_gene_name(affixes.strip_from(field)));
    }
    return gene;
}

void KnownGenes::add_gene(std::string_view gene) {
    if (!gene.empty()) index_.add(strings_.emplace_back(normalise_gene_name(gene)));
}

bool KnownGenes::has_enough_hits(std::span<const FieldList> rows) const {
    // A heading or a keyword may equal a gene's name by chance.
    const std::size_t min_hit_count = std::min<std::size_t>(rows.size() / 4 + 1, 10);
    std::size_t hit_count = 0;
    for (const Index row : select_evenly_spaced(rows.size(), max_type_inference_rows)) {
        for (const std::string_view field : rows[row] | std::views::take(max_affix_columns)) {
            const bool is_hit = contains(field) || contains(field.substr(0, field.find_first_of(",;|/")));
            if (is_hit && ++hit_count == min_hit_count) return true;
        }
    }
    return false;
}

void KnownGenes::learn_affixes(const std::vector<std::string>& genes, std::span<const FieldList> rows) {
    std::vector<IdIndex> columns(max_affix_columns, IdIndex(0));
    for (const Index row : select_evenly_spaced(rows.size(), max_type_inference_rows)) {
        for (const auto [column, field] : std::views::zip(columns, rows[row])) column.add(field);
    }
    for (const IdIndex& column : columns) {
        for (const Affixes& affixes : find_majority_affixes(column)) {
            const auto is_hit = [&](std::string_view field) {
                return !contains(field) && contains(affixes.strip_from(field));
            };
            if (std::ranges::any_of(column.get_ids(), is_hit))
                file_affixes_.emplace_back(strings_.emplace_back(affixes.prefix),
                                           strings_.emplace_back(affixes.suffix));
        }
    }
    IdIndex distinct_genes(genes.size());
    for (const std::string& gene : genes) distinct_genes.add(gene);
    for (const Affixes& affixes : find_majority_affixes(distinct_genes)) {
        for (const std::string& gene : genes) add_gene(affixes.strip_from(gene));
    }
}

std::vector<std::string> get_aligned_headings(const FieldList& header, const FieldList& below) {
    std::vector<std::string> headings;
    for (const std::string_view field : header) headings.emplace_back(field);
    if (headings[0].starts_with('#')) headings[0] = trim_spaces(std::string_view(headings[0]).substr(1));
    if (below.has_field(headings.size()) && !below.has_field(headings.size() + 1) && is_unsigned_integer(below[0]))
        headings.insert(headings.begin(), "");
    return headings;
}

}  // namespace gclust::io

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>

#include "io/data_error.hpp"
#include "io/delimited/numbers.hpp"
#include "io/gene_sets/formats.hpp"
#include "io/layout/column_selection.hpp"
#include "io/layout/headings.hpp"
#include "io/layout/symbols.hpp"

namespace gclust::io {
namespace {

using Headings = std::vector<std::string>;

// The headings of msigdbr, BioMart, NCBI, Bioconductor, clusterProfiler, decoupleR, eggNOG-mapper and R's `stack`, in
// order of preference.
// clang-format off
constexpr auto set_headings = std::to_array<std::string_view>({
    "gsname", "goid", "gotermaccession", "goslimgoaaccessions", "goall", "go", "gos", "goterms", "geneset", "setname",
    "set", "termid", "pathwayid", "pathid", "term", "pathway", "gotermname", "termname", "pathwayname", "keyword",
    "keywords", "geneontologyids", "regulator", "tf", "ind"});
// clang-format on
constexpr auto description_headings = std::to_array<std::string_view>(
    {"gsdescription", "gotermname", "goterm", "goslimgoadescription", "termname", "pathwayname", "term", "pathway"});
constexpr auto qualifier_headings = std::to_array<std::string_view>({"qualifier"});

/// The column with the first of `keys` that there is, other than `excluded`.
std::optional<std::size_t> find_heading(const Headings& headings, std::span<const std::string_view> keys,
                                        std::size_t excluded = SetFileStatistics::max_columns_sampled) {
    for (const std::string_view key : keys) {
        for (std::size_t column = 0; column < std::min(headings.size(), SetFileStatistics::max_columns_sampled);
             ++column) {
            if (column != excluded && normalize_heading(headings[column]) == key) return column;
        }
    }
    return {};
}

/// Whether rows that agree in column `by` agree in `column`.
bool is_determined_by(const SetFileStatistics& statistics, std::size_t column, std::size_t by) {
    std::unordered_map<std::string_view, std::string_view> seen;
    return std::ranges::all_of(statistics.rows, [&](const FieldList* row) {
        return seen.try_emplace((*row)[by], (*row)[column]).first->second == (*row)[column];
    });
}

class LongTable {
public:
    LongTable(std::span<const FieldList> rows, const SetFileStatistics& statistics, const KnownGenes& known,
              const std::string& set_column)
        : rows_(rows), statistics_(statistics) {
        if (!set_column.empty()) {
            Headings names = get_aligned_headings(rows[0], rows[std::min<std::size_t>(1, rows.size() - 1)]);
            names.resize(std::max(names.size(), statistics.width));
            requested_sets_ = resolve_column(names, set_column, "‹set-column›");
            if (statistics.width < 2 || *requested_sets_ >= SetFileStatistics::max_columns_sampled)
                throw_data_error(
                    "‹set-column› must be among the first {} columns, beside a column of genes; delete other columns",
                    SetFileStatistics::max_columns_sampled);
        }
        const auto is_known = [&](std::string_view field) { return known.contains(field); };
        const bool headed = is_set_header(rows[0], known, set_column) || rows[0][0].empty() ||
                            (std::ranges::any_of(rows[0], is_id_heading) && std::ranges::none_of(rows[0], is_known));
        if (!headed || rows.size() < 2) return;
        headings_ = get_aligned_headings(rows[0], rows[1]);
        rows_ = rows.subspan(1);
        statistics_ = compute_set_file_statistics(rows_, known);
    }

    bool find_columns() {
        if (requested_sets_) {
            sets_ = *requested_sets_;
            // Rows omit their trailing empty fields.
            statistics_.width = std::max({statistics_.width, sets_ + 1, std::size_t{3}});
            genes_ = find_gene_column(sets_);
            return true;
        }
        if (statistics_.width < 2 || statistics_.width == SetFileStatistics::max_columns_sampled) return false;
        if (statistics_.width > headings_.size()) headings_.clear();
        const std::optional<std::size_t> named = find_heading(headings_, set_headings);
        genes_ = find_gene_column(named);
        if (statistics_.width > 2 && !has_one_gene_per_row()) return false;
        const std::optional<std::size_t> sets = named ? named : find_set_column();
        sets_ = sets.value_or(0);
        return sets.has_value();
    }

    void parse(SetsByName& sets) const {
        const std::optional<std::size_t> description = find_description_column();
        const std::optional<std::size_t> qualifier = find_heading(headings_, qualifier_headings);
        const bool has_aliases = is_alias_heading(get_heading(genes_));
        const bool lists_genes = has_aliases || statistics_.columns[genes_].lists > statistics_.columns[genes_].hits;
        const std::string_view set_separator = find_set_separator();
        std::size_t negated = 0;
        for (const FieldList& row : rows_) {
            const std::string_view keyword = row[sets_];
            const std::string genes = has_aliases ? parse_symbol(row[genes_], true) : std::string(row[genes_]);
            if (is_missing(keyword) || keyword == "-" || genes.empty()) continue;
            if (qualifier && row[*qualifier].starts_with("NOT")) {
                ++negated;
                continue;
            }
            const bool lists_terms = keyword.starts_with("GO:") && keyword.rfind("GO:") > 0;
            const bool is_list = lists_terms || (!set_separator.empty() && keyword.contains(set_separator));
            for (const std::string_view name :
                 is_list ? split_nonempty(keyword, lists_terms ? ",;| " : set_separator) : std::vector{keyword}) {
                GeneSet& set = sets[trim_spaces(name)];
                if (description && !is_list && !is_missing(row[*description])) set.description = row[*description];
                if (!lists_genes) set.members.append(genes);
                for (const std::string_view gene : split_list(lists_genes ? std::string_view(genes) : ""))
                    set.members.append(gene);
            }
        }
        if (statistics_.width > 2)
            sets.notes.push_back(
                fmt::format("took the genes from {} and the sets from {}", format_label(genes_), format_label(sets_)));
        if (negated > 0) sets.notes.push_back(fmt::format("annotations left out as they say NOT: {}", negated));
    }

private:
    std::string_view get_heading(std::size_t column) const {
        return column < headings_.size() ? std::string_view(headings_[column]) : std::string_view();
    }
    std::string format_label(std::size_t column) const {
        return get_heading(column).empty() ? fmt::format("column {}", column + 1) : make_excerpt(get_heading(column));
    }
    /// With one row for each gene, a field lists its sets: `DNA repair; Zinc` in UniProt, `ko1,ko2` in eggNOG-mapper.
    /// Empty if the fields are not lists.
    std::string_view find_set_separator() const {
        if (statistics_.columns[genes_].values.size() != statistics_.columns[genes_].filled) return {};
        const auto& fields = statistics_.columns[sets_].values;
        if (2 * std::ranges::count_if(fields, [](auto field) { return field.contains(';'); }) >= std::ssize(fields))
            return ";";
        // Names of sets may contain any punctuation, but accessions have no spaces.
        if (std::ranges::any_of(fields, [](auto field) { return field.contains(' '); })) return {};
        for (const std::string_view separator : {",", ";", "|"}) {
            if (std::ranges::any_of(fields, [&](auto field) { return field.contains(separator); })) return separator;
        }
        return {};
    }
    /// Row numbers can pass for Entrez ids.
    bool is_row_numbers(std::size_t column) const {
        return column == 0 && statistics_.width > 2 && !headings_.empty() && headings_[0].empty() &&
               statistics_.columns[0].numbers == statistics_.columns[0].filled;
    }

    /// The one with most known genes; with none, one whose heading says so, for the message that follows.
    std::size_t find_gene_column(std::optional<std::size_t> sets) const {
        std::vector<Index> columns = make_index_range(statistics_.width);
        std::erase_if(columns, [&](Index column) { return column == sets || is_row_numbers(column); });
        return std::ranges::max(columns, {}, [&](Index column) {
            return std::pair(statistics_.columns[column].genes.size(), is_id_heading(get_heading(column)));
        });
    }

    /// Whether the genes are in one column, or in others only under another name, and not spread as in GMT.
    bool has_one_gene_per_row() const {
        const SetFileStatistics::Column& genes = statistics_.columns[genes_];
        if (std::ranges::any_of(headings_, is_id_heading)) return true;
        if (genes.genes.empty()) return false;
        std::size_t elsewhere = 0;
        for (std::size_t column = 1; column < statistics_.width; ++column) {
            if (column != genes_) elsewhere += statistics_.columns[column].hits;
        }
        // An evidence code or a count may equal some gene's name, and BioMart may give both a gene's id and its symbol.
        const bool is_ragged = statistics_.columns[statistics_.width - 1].filled < genes.filled;
        const bool sets_repeat = 2 * statistics_.columns[0].values.size() <= statistics_.columns[0].filled;
        return 4 * elsewhere <= genes.hits + genes.lists || (sets_repeat && !is_ragged);
    }

    /// The column that divides the genes most finely, and is neither another name for them nor a figure.
    std::optional<std::size_t> find_set_column() const {
        if (statistics_.width == 2) return 1 - genes_;
        std::vector<Index> columns = make_index_range(statistics_.width);
        std::erase_if(columns, [&](Index column) {
            return column == genes_ || is_row_numbers(column) || statistics_.columns[column].filled == 0;
        });
        if (columns.empty()) return {};
        const auto compute_score = [&](Index column) {
            const SetFileStatistics::Column& fields = statistics_.columns[column];
            const bool terms = fields.values.begin()->starts_with("GO:");
            const bool renames = is_id_heading(get_heading(column)) || (is_determined_by(statistics_, column, genes_) &&
                                                                        is_determined_by(statistics_, genes_, column));
            return std::tuple(terms, fields.numbers < fields.filled, !renames, fields.values.size());
        };
        const Index best = std::ranges::max(columns, {}, compute_score);
        const auto is_alternative = [&](Index column) {
            const auto [terms, is_text, is_grouping, count] = compute_score(column);
            return is_text && is_grouping && (column == best || !is_determined_by(statistics_, column, best));
        };
        if (!headings_.empty() && !std::get<0>(compute_score(best)) &&
            std::ranges::count_if(columns, is_alternative) > 1) {
            auto labels = columns | std::views::filter(is_alternative) |
                          std::views::transform([&](Index column) { return format_label(column); });
            throw_data_error("has several columns that could contain the sets ({}); choose one with ‹set-column›",
                             fmt::join(labels, ", "));
        }
        // Without a header, lines that all start differently and have their genes further on are GMT's.
        const SetFileStatistics::Column& first = statistics_.columns[0];
        const bool is_gmt = headings_.empty() && genes_ > 1 && first.values.size() == first.filled &&
                            first.numbers == 0 && first.hits == 0 && !std::get<0>(compute_score(best));
        if (!is_gmt) return best;
        return statistics_.columns[genes_].lists > statistics_.columns[genes_].hits ? std::optional<std::size_t>(0)
                                                                                    : std::nullopt;
    }

    std::optional<std::size_t> find_description_column() const {
        if (const auto named = find_heading(headings_, description_headings, sets_)) return named;
        for (std::size_t column = sets_ + 1; column < statistics_.width; ++column) {
            const SetFileStatistics::Column& fields = statistics_.columns[column];
            const bool describes =
                fields.numbers == 0 && fields.values.size() == statistics_.columns[sets_].values.size();
            if (column != genes_ && describes && is_determined_by(statistics_, column, sets_)) return column;
        }
        return {};
    }

    std::span<const FieldList> rows_;
    SetFileStatistics statistics_;
    Headings headings_;
    std::optional<std::size_t> requested_sets_;
    std::size_t genes_ = 0;
    std::size_t sets_ = 0;
};

}  // namespace

bool is_set_header(const FieldList& row, const KnownGenes& known, std::string_view set_column) {
    if (!row.has_field(1)) return false;
    if (!set_column.empty() && !is_unsigned_integer(set_column) &&
        std::ranges::contains(get_aligned_headings(row, row), normalize_heading(set_column), normalize_heading))
        return true;
    if (row.has_field(SetFileStatistics::max_columns_sampled)) return false;
    const Headings headings = get_aligned_headings(row, row);
    // SET and TF are genes too, so it takes one gene that is no heading to show a row of data.
    const auto is_data = [&](const std::string& field) {
        return known.contains(field) && !find_heading({field}, set_headings) && !is_id_heading(field);
    };
    const auto sets = find_heading(headings, set_headings);
    return sets && std::ranges::none_of(headings, is_data) &&
           (!known.contains(headings[*sets]) || std::ranges::any_of(headings, is_id_heading) ||
            headings[*sets] == to_lower_case(headings[*sets]));
}

bool parse_long_table(std::span<const FieldList> rows, const SetFileStatistics& statistics, const KnownGenes& known,
                      const std::string& set_column, SetsByName& sets) {
    LongTable table(rows, statistics, known, set_column);
    if (!table.find_columns()) return false;
    table.parse(sets);
    // Here a set's name is typed once for each gene.
    std::vector<std::string> names;
    std::ranges::transform(sets.sets, std::back_inserter(names), &GeneSet::name);
    if (const auto twice = find_spelling_variants(names))
        sets.warnings.push_back(
            fmt::format("has both '{}' and '{}', which count as two sets", twice->first, twice->second));
    return true;
}

}  // namespace gclust::io

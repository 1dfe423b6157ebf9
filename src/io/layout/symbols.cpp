#include "io/layout/symbols.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/fields.hpp"
#include "core/name_normalisation.hpp"
#include "gclust/core/gene_names.hpp"
#include "gclust/core/match_names.hpp"
#include "io/composed.hpp"
#include "io/delimited/field_text.hpp"
#include "io/delimited/numbers.hpp"
#include "io/layout/headings.hpp"

namespace gclust::io {
namespace {

/// After any heading that ends in `symbol`, the likelier first. Under these, other programs put descriptions.
constexpr auto ambiguous_symbol_headings = std::to_array<std::string_view>(
    {"genenamesprimary", "genename", "genenames", "preferredname", "externalgenename", "geneshortname",
     "associatedgenename", "featurename", "genes", "pggenes", "gene", "identifier", "description", "name"});

struct SymbolCounts {
    std::size_t words = 0;
    std::size_t ensembl_ids = 0;  // among `words`
    std::size_t others = 0;
};

SymbolCounts count_symbols(std::span<const Fields> rows, std::size_t column, std::string_view heading) {
    SymbolCounts count;
    for (const Fields& row : rows) {
        const std::string symbol = column < row.size() ? parse_symbol(row[column], is_alias_heading(heading)) : "";
        if (symbol.empty()) continue;
        const std::vector<std::string_view> members = split_group_members(symbol);
        const bool has_space = (members.empty() ? symbol : members[0]).contains(' ');
        ++(has_space || is_any_number(symbol) ? count.others : count.words);
        count.ensembl_ids += is_ensembl_id(symbol) ? 1 : 0;
    }
    return count;
}

/// Whether at least half of `words` have a digit or a capital after their first letter, unlike those of a description.
bool is_alias_list(std::span<const std::string_view> words) {
    const auto is_symbol_like = [](std::string_view word) {
        return !is_any_number(word) && std::ranges::any_of(word.substr(1), [](char character) {
            return (character >= '0' && character <= '9') || (character >= 'A' && character <= 'Z');
        });
    };
    return 2 * std::ranges::count_if(words, is_symbol_like) >= std::ssize(words);
}

}  // namespace

bool is_alias_heading(std::string_view heading) { return normalize_heading(heading) == "genenames"; }

std::string parse_symbol(std::string_view field, bool has_aliases) {
    if (field == "0" || field.find_first_not_of("-?") == std::string_view::npos || is_missing(field)) return {};
    if (!has_aliases) return std::string(field);
    const std::string aliases = normalize_unicode(field);
    std::string symbols;
    for (const std::string_view gene : split_nonempty(aliases, ";")) {
        const std::vector<std::string_view> words = split_nonempty(gene, " ");
        if (!words.empty()) add_to_group(symbols, is_alias_list(words) ? words[0] : trim_spaces(gene));
    }
    return symbols;
}

bool has_symbols(std::span<const Fields> rows, std::size_t column, std::string_view heading) {
    const SymbolCounts count = count_symbols(rows, column, heading);
    return count.words > count.others;
}

bool has_ensembl_ids(std::span<const Fields> rows, std::size_t column) {
    const SymbolCounts count = count_symbols(rows, column, "");
    return count.words > 0 && count.ensembl_ids == count.words;
}

std::optional<std::size_t> find_symbol_column(const Fields& headings, std::span<const Fields> rows, std::size_t ids) {
    std::optional<std::size_t> best;
    std::pair<bool, std::size_t> best_rank;
    for (std::size_t column = 0; column < headings.size(); ++column) {
        const std::string key = normalize_heading(headings[column]);
        const std::size_t rank =
            key.ends_with("symbol") || key.ends_with("symbols")
                ? 0
                : 1 + (std::ranges::find(ambiguous_symbol_headings, key) - ambiguous_symbol_headings.begin());
        if (column == ids || rank > ambiguous_symbol_headings.size()) continue;
        // Arrays start with controls, which have no symbols, so an empty start is no sign against a column.
        const SymbolCounts count = count_symbols(rows, column, headings[column]);
        if (count.others > count.words || (count.words == 0 && !key.starts_with("gene") && rank > 0)) continue;
        const std::pair full_rank(has_ensembl_ids(rows, column), rank);
        if (best && full_rank >= best_rank) continue;
        best = column;
        best_rank = full_rank;
    }
    return best;
}

}  // namespace gclust::io

#include <algorithm>

#include "io/data_error.hpp"
#include "io/gene_sets/formats.hpp"

namespace gclust::io {
namespace {

bool has_known_gene(const FieldList& row, const KnownGenes& known) {
    return std::ranges::any_of(row, [&](std::string_view field) { return known.contains(field); });
}

/// Enrichr gives every gene of a library a weight. A metabolite's name may end in a comma and a number by chance.
bool has_weights(const FieldList& row) {
    return row.has_field(2) &&
           std::ranges::all_of(std::ranges::next(row.begin(), 2), row.end(),
                               [](std::string_view field) { return strip_weight(field).size() < field.size(); });
}

/// R and pandas put row numbers first, under no heading.
std::size_t find_first_set_column(std::span<const FieldList> rows) { return rows[0][0].empty() ? 1 : 0; }

bool is_member_mark(std::string_view field) { return field == "1" || field == "1.0" || to_lower_case(field) == "true"; }

}  // namespace

void parse_gmt(std::span<const FieldList> rows, const SetFileStatistics& statistics, SetsByName& sets) {
    const bool described = 2 * statistics.columns[1].hits <= statistics.columns[2].hits;
    if (!described) sets.notes.emplace_back("the second column holds genes, not descriptions");
    std::size_t repeated = 0;
    bool weighted = false;
    for (const FieldList& row : rows) {
        if (!row.has_field(1)) continue;
        repeated += sets.positions.count(row[0]);
        GeneSet& set = sets[row[0]];
        if (described && row[1] != row[0] && !is_missing(row[1])) set.description = row[1];
        if (!has_weights(row)) {
            set.members.append(row, described ? 2 : 1);
            continue;
        }
        weighted = true;
        for (auto field = std::ranges::next(row.begin(), described ? 2 : 1); field != row.end(); ++field)
            set.members.append(strip_weight(*field));
    }
    if (weighted) sets.notes.emplace_back("set aside the genes' weights");
    if (repeated > 0) sets.notes.push_back(fmt::format("lines merged into a set of the same name: {}", repeated));
}

bool is_gmx(std::span<const FieldList> rows, const SetFileStatistics& statistics, const KnownGenes& known) {
    const std::size_t first = find_first_set_column(rows);
    if (rows.size() < 3 || !rows[0].has_field(first + 1) || has_known_gene(rows[0], known)) return false;
    // No row is wider than the names, and a set that has ended does not start again.
    std::vector<bool> ended(std::ranges::distance(rows[0]));
    for (const FieldList& row : rows.subspan(2)) {
        auto field = row.begin();
        for (auto&& has_ended : ended) {
            const bool filled = field != row.end() && !is_missing(*field++);
            if (filled && has_ended) return false;
            has_ended = !filled;
        }
        if (field != row.end()) return false;
    }
    // A set has no gene twice, whereas a column of sets or regulators is full of repeats.
    const auto columns = std::span(statistics.columns).subspan(first, statistics.width - first);
    const auto has_repeated_values = [](const SetFileStatistics::Column& column) {
        return 10 * column.values.size() < 9 * column.filled;
    };
    if (std::ranges::any_of(columns, has_repeated_values)) return false;
    const std::size_t with_genes = std::ranges::count_if(columns, [](const auto& column) { return column.hits > 0; });
    const bool undescribed = std::ranges::all_of(rows[1], [](std::string_view field) { return is_missing(field); });
    return (undescribed && with_genes > 0) ||
           (with_genes > 1 && columns[0].hits + columns[1].hits > 0 && !is_set_header(rows[0], known));
}

void parse_gmx(std::span<const FieldList> rows, const KnownGenes& known, SetsByName& sets) {
    std::vector<std::string_view> names;
    std::ranges::copy(rows[0], std::back_inserter(names));
    const bool described = !has_known_gene(rows[1], known);
    for (const FieldList& row : rows.subspan(1)) {
        auto field = row.begin();
        for (std::size_t column = 0; column < names.size() && field != row.end(); ++column, ++field) {
            if (names[column].empty() || is_missing(*field)) continue;
            if (described && &row == &rows[1]) {
                sets[names[column]].description = *field;
            } else {
                sets[names[column]].members.append(*field);
            }
        }
    }
    sets.notes.emplace_back("took each column as a set");
}

bool is_membership_matrix(std::span<const FieldList> rows) {
    const auto is_mark = [](std::string_view field) {
        return is_member_mark(field) || field.empty() || field == "0" || field == "0.0" ||
               to_lower_case(field) == "false";
    };
    const auto is_marked = [&](const FieldList& row) { return std::ranges::all_of(++row.begin(), row.end(), is_mark); };
    return rows.size() > 1 && rows[0].has_field(1) && rows[1].has_field(2) && !is_marked(rows[0]) &&
           std::ranges::all_of(rows.subspan(1), is_marked);
}

void parse_membership_matrix(std::span<const FieldList> rows, SetsByName& sets) {
    std::vector<std::string_view> names;
    std::ranges::copy(rows[0], std::back_inserter(names));
    // R leaves out the heading of the genes.
    if (rows[1].has_field(names.size())) names.insert(names.begin(), "");
    for (const FieldList& row : rows.subspan(1)) {
        auto field = ++row.begin();
        for (std::size_t column = 1; column < names.size() && field != row.end(); ++column, ++field) {
            if (is_member_mark(*field)) sets[names[column]].members.append(row[0]);
        }
    }
    sets.notes.emplace_back("took each column as a set, and 1 or TRUE as a member");
}

}  // namespace gclust::io

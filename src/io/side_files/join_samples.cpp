#include "io/join_samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>

#include "annotate/mismatch.hpp"
#include "core/fields.hpp"
#include "core/id_index.hpp"
#include "core/ids.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/match_names.hpp"
#include "io/composed.hpp"
#include "io/side_files/read_trait.hpp"
#include "io/side_files/select_traits.hpp"

namespace gclust {
namespace {

using Names = std::vector<std::string>;

/// The column of a sheet that names the samples.
struct KeyColumn {
    std::size_t column = 0;
    NameMatches matches;  // from samples to rows

    /// Of two columns that match equally many, the one that needs fewer allowances is the better.
    auto get_score() const { return std::pair(matches.exact + matches.normalised_count, matches.exact); }
};

using Views = std::vector<std::string_view>;

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

/// A column's cells. macOS stores an accent apart from its letter, so each name gets one spelling: the table's, for a
/// sample.
class NormalizedColumn {
public:
    NormalizedColumn(const TextTable& sheet, std::size_t column, const Names& samples) {
        fields_.reserve(sheet.rows.size());
        for (const auto& row : sheet.rows) fields_.emplace_back(row[column]);
        if (std::ranges::all_of(fields_, is_ascii)) return;
        IdIndex exact(samples.size()), forms(samples.size());
        Views spelling;
        for (const std::string& sample : samples) {
            exact.add(sample);
            if (forms.add(storage_.emplace_back(normalize_unicode(sample))) == spelling.size())
                spelling.emplace_back(sample);
        }
        for (std::string_view& field : fields_) {
            if (exact.contains(field)) continue;
            field = storage_.emplace_back(normalize_unicode(field));
            if (const Index form = forms.find(field); form != IdIndex::none) field = spelling[form];
        }
    }

    const Views& get_fields() const { return fields_; }

private:
    std::deque<std::string> storage_;
    Views fields_;
};

KeyColumn match_column(const TextTable& sheet, std::size_t column, const Names& samples) {
    const NormalizedColumn normalized(sheet, column, samples);
    Views names(samples.begin(), samples.end());
    // Samples that share a name share a row, unless the sheet tells them apart too.
    if (std::ranges::any_of(names, [](std::string_view name) { return get_original_id(name) != name; })) {
        IdIndex listed(sheet.rows.size());
        for (const std::string_view field : normalized.get_fields()) listed.add(field);
        for (std::string_view& name : names) name = listed.contains(name) ? name : get_original_id(name);
    }
    return {column, match_names(names, normalized.get_fields(), NameKind::sample)};
}

/// Allowances take long on a million cells, so the columns are tried from the one with most exact matches down, and
/// only while one has enough distinct cells to win.
KeyColumn find_key(const TextTable& sheet, const Names& samples) {
    IdIndex names(samples.size());
    for (const std::string& sample : samples) names.add(sample);
    std::vector<std::size_t> exact(sheet.header.size());
    for (const auto& row : sheet.rows) {
        for (std::size_t column = 0; column < row.size(); ++column)
            exact[column] += names.contains(row[column]) ? 1 : 0;
    }
    std::vector<Index> columns = make_index_range(exact.size());
    std::ranges::stable_sort(columns, std::greater(), [&](Index column) { return exact[column]; });
    KeyColumn best;
    for (const Index column : columns) {
        if (best.matches.exact == std::min(samples.size(), sheet.rows.size())) break;
        if (best.get_score().first > 0) {
            IdIndex distinct(0);
            for (const auto& row : sheet.rows) distinct.add(row[column]);
            if (distinct.size() < best.get_score().first) continue;
        }
        KeyColumn key = match_column(sheet, column, samples);
        if (key.get_score() > best.get_score() || (key.get_score() == best.get_score() && column < best.column))
            best = std::move(key);
    }
    return best;
}

/// Checks that each of `samples` has one row or equal ones, and notes what is on one side only.
void check_rows(const TextTable& sheet, const KeyColumn& key, const Names& samples, SampleSheet& result) {
    std::vector<char> is_used(sheet.rows.size());
    for (std::size_t sample = 0; sample < samples.size(); ++sample) {
        if (const Index row = key.matches.positions[sample]; row != unmatched) {
            is_used[row] = 1;
        } else {
            result.unlisted.push_back(samples[sample]);
        }
    }
    const NormalizedColumn normalized(sheet, key.column, samples);
    IdIndex names(sheet.rows.size());
    std::vector<std::size_t> first_row;
    for (std::size_t row = 0; row < sheet.rows.size(); ++row) {
        const std::string_view name = normalized.get_fields()[row];
        const Index number = names.add(name);
        if (number == first_row.size()) {
            first_row.push_back(row);
            if (is_used[row] == 0 && !name.empty()) result.unused.emplace_back(name);
        } else if (const std::size_t first = first_row[number];
                   is_used[first] != 0 &&
                   !std::ranges::equal(sheet.rows[first], sheet.rows[row], {}, normalize_unicode, normalize_unicode)) {
            throw DataError(fmt::format("lines {} and {} both describe sample '{}', and differ; keep one of them",
                                        sheet.lines[first], sheet.lines[row], name));
        }
    }
    result.notes = key.matches.notes;
}

/// Joins by the table's own column that shares its heading with one of the sheet's, or is that of joined samples.
std::optional<KeyColumn> find_key_of_levels(const TextTable& sheet, const std::vector<MetadataColumn>& own,
                                            SampleSheet& result) {
    KeyColumn best;
    Trait groups;
    for (const MetadataColumn& column : own) {
        std::optional<Trait> trait;
        for (std::size_t other = 0; other < sheet.header.size(); ++other) {
            if (to_lower_case(column.name) != to_lower_case(sheet.header[other]) && column.name != "sample") continue;
            if (!trait) trait = column.read();
            if (!trait->is_text()) trait = convert_numbers_to_labels(*trait);
            KeyColumn key = match_column(sheet, other, trait->levels);
            if (key.get_score() <= best.get_score()) continue;
            best = std::move(key);
            groups = *trait;
        }
    }
    if (best.get_score().first == 0) return {};
    check_rows(sheet, best, groups.levels, result);
    result.notes.push_back(fmt::format("its rows describe the levels of {}", groups.name));
    std::vector<Index> rows;
    rows.reserve(groups.values.size());
    for (const double level : groups.values)
        rows.push_back(std::isnan(level) ? unmatched : best.matches.positions[static_cast<std::size_t>(level)]);
    best.matches.positions = std::move(rows);
    return best;
}

/// Those that `headings` lacks, which it then has too.
std::vector<CandidateColumn> list_embedded_columns(const std::vector<MetadataColumn>& own, Names& headings,
                                                   SampleSheet& result) {
    const bool is_only_sheet = headings.empty();
    std::vector<CandidateColumn> candidates;
    for (const MetadataColumn& column : own) {
        if (std::ranges::count(headings, column.name) > 0) continue;
        headings.push_back(column.name);
        candidates.push_back({column.name, is_only_sheet,
                              [&](const ColumnOptions& use) { return read_trait(column.read(), use, result); }});
    }
    return candidates;
}

}  // namespace

SampleSheet join_samples(const TextTable& given, const std::vector<std::string>& samples, const SheetOptions& options,
                         const std::vector<MetadataColumn>& own) {
    SampleSheet result;
    Names headings = given.header;
    const std::vector<CandidateColumn> further = list_embedded_columns(own, headings, result);
    KeyColumn key = find_key(given, samples);
    if (key.get_score().first > 0) {
        check_rows(given, key, samples, result);
    } else if (auto by_level = find_key_of_levels(given, own, result)) {
        key = std::move(*by_level);
        result.unlisted.clear();
        for (std::size_t sample = 0; sample < samples.size(); ++sample) {
            if (key.matches.positions[sample] == unmatched) result.unlisted.push_back(samples[sample]);
        }
    } else {
        Names listed;
        for (const auto& row : given.rows) listed.push_back(row.empty() ? "" : row[0]);
        throw_mismatch("sample", "the expression table", samples, "the sample sheet", listed);
    }

    std::vector<CandidateColumn> candidates;
    candidates.reserve(given.header.size());
    for (std::size_t column = 0; column < given.header.size(); ++column) {
        candidates.push_back({given.header[column], column != key.column, [&, column](const ColumnOptions& use) {
                                  return read_trait({given, column, key.matches.positions}, use, result);
                              }});
    }
    candidates.insert(candidates.end(), further.begin(), further.end());
    select_traits(candidates, options, result);
    return result;
}

SampleSheet build_embedded_sheet(const std::vector<MetadataColumn>& own, const SheetOptions& options) {
    SampleSheet result;
    Names headings;
    const std::vector<CandidateColumn> candidates = list_embedded_columns(own, headings, result);
    select_traits(candidates, options, result);
    return result;
}

}  // namespace gclust

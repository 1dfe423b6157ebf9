#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>

#include "gclust/annotate/gene_sets.hpp"
#include "io/composed.hpp"
#include "io/delimited/field_text.hpp"
#include "io/gene_sets/column_statistics.hpp"
#include "io/read_text.hpp"

// The formats of gene sets. Each parser adds to the sets that it is given.
namespace gclust::io {

/// Sets in the order of their first appearance, with names in `normalize_unicode`'s form. The keys must outlive it.
struct SetsByName : GeneSets {
    std::unordered_map<std::string_view, std::size_t> positions;  // by the name as spelt in the file
    std::unordered_map<std::string, std::size_t> normalized_positions;

    GeneSet& operator[](std::string_view name) {
        const auto [entry, is_new_spelling] = positions.try_emplace(name);
        if (is_new_spelling) {
            const auto [normalized, is_new] = normalized_positions.try_emplace(normalize_unicode(name), sets.size());
            if (is_new) sets.push_back({normalized->first, {}, {}});
            entry->second = normalized->second;
        }
        return sets[entry->second];
    }
};

bool is_gaf_line(const FieldList& row);
void parse_gaf(const TextRows& text, SetsByName& sets);

/// An object with a key for each set, as MSigDB writes it and as R's and Python's lists become.
bool is_json(std::string_view text);
GeneSets parse_json(std::string_view text);

/// A line for each set.
void parse_gmt(std::span<const FieldList> rows, const SetFileStatistics& statistics, SetsByName& sets);

/// A column for each set.
bool is_gmx(std::span<const FieldList> rows, const SetFileStatistics& statistics, const KnownGenes& known);
void parse_gmx(std::span<const FieldList> rows, const KnownGenes& known, SetsByName& sets);

/// A row for each gene and a column for each set, with 1 or TRUE for a member.
bool is_membership_matrix(std::span<const FieldList> rows);
void parse_membership_matrix(std::span<const FieldList> rows, SetsByName& sets);

/// Whether `row` is the header of a table with a column of sets: `set_column`, or one with a conventional heading.
bool is_set_header(const FieldList& row, const KnownGenes& known, std::string_view set_column = {});

/// A row for each gene in each set, among any other columns. Adds nothing, and returns false, for another layout.
bool parse_long_table(std::span<const FieldList> rows, const SetFileStatistics& statistics, const KnownGenes& known,
                      const std::string& set_column, SetsByName& sets);

}  // namespace gclust::io

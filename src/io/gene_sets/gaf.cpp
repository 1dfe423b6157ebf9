#include <algorithm>

#include "io/data_error.hpp"
#include "io/gene_sets/formats.hpp"

namespace gclust::io {
namespace {

/// The columns of a GAF line, counted from 0.
namespace gaf {
constexpr std::size_t id = 1, symbol = 2, qualifier = 3, term = 4, aspect = 8, synonyms = 10, taxon = 12;
}

}  // namespace

bool is_gaf_line(const FieldList& row) {
    return row.has_field(gaf::taxon) && row[gaf::aspect].size() == 1 &&
           (row[gaf::taxon].starts_with("taxon:") || row[gaf::taxon].starts_with("NCBITaxon:"));
}

void parse_gaf(const TextRows& text, SetsByName& sets) {
    std::unordered_map<std::string_view, const FieldList*> objects;
    std::size_t negated = 0;
    for (std::size_t i = 0; i < text.rows.size(); ++i) {
        const FieldList& row = text.rows[i];
        if (!row.has_field(gaf::taxon)) {
            throw_data_error("line {}: {} fields, too few for GAF; if the file is truncated, download it again",
                             text.lines[i], std::ranges::distance(row));
        }
        objects.emplace(row[gaf::id], &row);
        if (std::ranges::count(split_nonempty(row[gaf::qualifier], "|"), "NOT") > 0) {
            ++negated;
        } else {
            sets[row[gaf::term]].members.append(row[gaf::id]);
        }
    }
    if (negated > 0) sets.notes.push_back(fmt::format("annotations left out as they say NOT: {}", negated));

    std::unordered_map<std::string_view, std::vector<const FieldList*>> owners;
    for (const auto& [id, row] : objects) {
        sets.aliases[std::string((*row)[gaf::symbol])].emplace_back(id);
        for (std::string_view synonym : split_nonempty((*row)[gaf::synonyms], "|")) owners[synonym].push_back(row);
    }
    for (const auto& [synonym, rows] : owners) {
        const std::string symbol((*rows.front())[gaf::symbol]);
        const bool one_gene =
            std::ranges::all_of(rows, [&](const FieldList* row) { return (*row)[gaf::symbol] == symbol; });
        if (one_gene && !objects.contains(synonym))
            sets.aliases.try_emplace(std::string(synonym), sets.aliases.at(symbol));
    }
}

}  // namespace gclust::io

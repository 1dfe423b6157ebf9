#pragma once

#include <deque>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/id_index.hpp"
#include "core/name_normalisation.hpp"
#include "gclust/core/field_list.hpp"

namespace gclust::io {

/// Recognises the user's genes in any spelling, to locate the gene column of a side file.
class KnownGenes {
public:
    /// If `rows` contain almost none of `genes`, affixes that most names on either side share are ignored.
    KnownGenes(const std::vector<std::string>& genes, std::span<const FieldList> rows);
    KnownGenes(const KnownGenes&) = delete;
    KnownGenes& operator=(const KnownGenes&) = delete;
    ~KnownGenes() = default;

    /// A number for each distinct gene; `IdIndex::none` for any other text.
    Index find(std::string_view field) const;
    bool contains(std::string_view field) const { return find(field) != IdIndex::none; }

private:
    void add_gene(std::string_view gene);
    bool has_enough_hits(std::span<const FieldList> rows) const;
    void learn_affixes(const std::vector<std::string>& genes, std::span<const FieldList> rows);

    std::deque<std::string> strings_;  // storage for `index_` and `file_affixes_`
    IdIndex index_;
    std::vector<Affixes> file_affixes_;
};

/// The headings of a table whose first row is `header`, one for each column of `below`. R leaves out the heading of its
/// row numbers.
std::vector<std::string> get_aligned_headings(const FieldList& header, const FieldList& below);

}  // namespace gclust::io

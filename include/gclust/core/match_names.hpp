#pragma once

#include <limits>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Only samples are named after files, and only genes have versions and come in groups.
enum class NameKind { gene, sample };

inline constexpr Index unmatched = std::numeric_limits<Index>::max();

struct NameMatches {
    std::vector<Index> positions;      // for each name, its first position among the others, or `unmatched`
    std::size_t exact = 0;             // how many distinct names matched as they are spelt
    std::size_t normalised_count = 0;  // and how many only in another spelling
    std::vector<std::string> notes;    // one for each kind of spelling that was needed, with an example
};

/// Finds each of `names` among `others`: exactly, and failing that without Ensembl's or RefSeq's version, letter case,
/// R's rewriting, or a path and its extensions, or by a protein group's members. Such a match must be one to one, so
/// it does not depend on the order of either list. Copies of a name count as one, and an empty name matches nothing.
NameMatches match_names(std::span<const std::string_view> names, std::span<const std::string_view> others,
                        NameKind kind);
NameMatches match_names(const std::vector<std::string>& names, const std::vector<std::string>& others, NameKind kind);

/// A key shared by all spellings of a gene name. It locates the gene column of a file, but is not injective.
std::string normalise_gene_name(std::string_view gene);

/// The members of a group such as `Q1;Q2` or `A /// B`; none for any other name.
std::vector<std::string_view> split_group_members(std::string_view name);

/// A file name without directories and known extensions: `s1` for `bam/s1.sorted.bam`.
std::string_view get_file_stem(std::string_view path);

}  // namespace gclust

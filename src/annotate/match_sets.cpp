#include "gclust/annotate/match_sets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "annotate/mismatch.hpp"
#include "core/id_index.hpp"
#include "core/ids.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/match_names.hpp"

namespace gclust {
namespace {

using Lists = std::vector<std::vector<Index>>;

/// Lists of two id types share a few names by chance. Fewer matches than this fraction of the shorter list count as
/// none.
constexpr double min_matched_fraction = 0.01;

/// The sets with their members numbered. A GAF file's symbols and synonyms are numbered among them.
struct NumberedSets {
    IdIndex names{0};
    Lists members;

    explicit NumberedSets(const GeneSets& sets) {
        std::vector<Index> numbers;
        for (const GeneSet& set : sets.sets) {
            numbers.clear();
            for (const std::string_view member : set.members) numbers.push_back(names.add(member));
            members.push_back(numbers);
        }
        for (const auto& alias : sets.aliases) names.add(alias.first);
    }
};

/// For each gene, the rising positions in `others` of its name or of its group's members.
Lists find_name_positions(const std::vector<std::string>& genes, std::span<const std::string_view> others,
                          std::vector<std::string>& notes) {
    std::vector<std::string_view> names;
    std::vector<Index> gene_of;
    for (Index gene = 0; gene < genes.size(); ++gene) {
        names.push_back(get_original_id(genes[gene]));
        for (const std::string_view member : split_group_members(names.back())) names.push_back(member);
        gene_of.resize(names.size(), gene);
    }
    const NameMatches matches = match_names(names, others, NameKind::gene);
    notes.insert(notes.end(), matches.notes.begin(), matches.notes.end());
    Lists found(genes.size());
    std::size_t groups = 0;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (matches.positions[i] == unmatched) continue;
        std::vector<Index>& positions = found[gene_of[i]];
        groups += positions.empty() && i > 0 && gene_of[i - 1] == gene_of[i] ? 1 : 0;
        positions.insert(std::ranges::upper_bound(positions, matches.positions[i]), matches.positions[i]);
    }
    if (groups > 0) notes.push_back(fmt::format("groups matched by their members: {}", groups));
    return found;
}

/// The same, with the symbol for a gene whose id is not found.
Lists find_by_id_or_symbol(const std::vector<std::string>& genes, const GeneNames& names,
                           std::span<const std::string_view> others, std::vector<std::string>& notes) {
    Lists found = find_name_positions(genes, others, notes);
    if (names.empty()) return found;
    Lists by_symbol = find_name_positions(look_up_symbols(names, genes), others, notes);
    std::size_t count = 0;
    for (Index gene = 0; gene < genes.size(); ++gene) {
        if (!found[gene].empty() || by_symbol[gene].empty()) continue;
        found[gene] = std::move(by_symbol[gene]);
        ++count;
    }
    if (count > 0) notes.push_back(fmt::format("genes matched by their symbols: {}", count));
    return found;
}

/// Adds the background's other genes to the table's, and says which of them all the background holds.
std::vector<std::uint8_t> add_background(std::vector<std::string>& genes, const MatchOptions& options,
                                         std::vector<std::string>& notes) {
    const std::vector<std::string>& background = *options.background;
    std::vector<std::string_view> listed(background.size());
    std::ranges::transform(background, listed.begin(), get_original_id);
    std::vector<std::string> how;
    const Lists found = find_by_id_or_symbol(genes, options.names, listed, how);
    for (const std::string& note : how) notes.push_back("in the background, " + note);
    IdIndex seen(listed.size());
    std::vector<std::uint8_t> allowed;
    for (const std::vector<Index>& positions : found) {
        allowed.push_back(positions.empty() ? 0 : 1);
        for (const Index position : positions) seen.add(listed[position]);
    }
    if (seen.size() == 0) throw_mismatch("gene", "the table", genes, "the background", background);
    for (const std::string_view gene : listed) {
        if (!seen.contains(gene)) genes.emplace_back(gene);
    }
    allowed.resize(genes.size(), 1);
    return allowed;
}

/// For each gene, the first that is the same to the sets: a repeat of its id, or another probe of its symbol.
std::vector<Index> find_first_copies(const std::vector<std::string>& genes, const Lists& names_of_gene,
                                     std::size_t names) {
    IdIndex ids(genes.size());
    std::vector<Index> by_id(genes.size(), unmatched);
    std::vector<Index> by_name(names, unmatched);
    std::map<std::vector<Index>, Index> by_group;
    std::vector<Index> first_copy;
    for (Index gene = 0; gene < genes.size(); ++gene) {
        const std::vector<Index>& own = names_of_gene[gene];
        Index& first = own.empty()       ? by_id[ids.add(get_original_id(genes[gene]))]
                       : own.size() == 1 ? by_name[own[0]]
                                         : by_group.try_emplace(own, unmatched).first->second;
        first_copy.push_back(first = std::min(first, gene));
    }
    return first_copy;
}

/// Replaces each set's members by its genes, once each.
void map_members_to_genes(NumberedSets& numbered, const GeneSets& sets, const Lists& names_of_gene,
                          const std::vector<Index>& first_copy) {
    Lists genes_of_member(numbered.names.size());
    for (Index gene = 0; gene < first_copy.size(); ++gene) {
        if (first_copy[gene] != gene) continue;
        for (const Index name : names_of_gene[gene]) {
            genes_of_member[name].push_back(gene);
            const auto alias = sets.aliases.find(std::string(numbered.names.get_ids()[name]));
            if (alias == sets.aliases.end()) continue;
            for (const std::string& member : alias->second) {
                if (numbered.names.contains(member)) genes_of_member[numbered.names.find(member)].push_back(gene);
            }
        }
    }
    parallel_for_chunks(numbered.members.size(), 256, [&](std::size_t begin, std::size_t end) {
        std::vector<std::size_t> last_set(first_copy.size(), end);
        std::vector<Index> genes;
        for (std::size_t set = begin; set < end; ++set) {
            genes.clear();
            for (const Index member : numbered.members[set]) {
                for (const Index gene : genes_of_member[member]) {
                    if (std::exchange(last_set[gene], set) != set) genes.push_back(gene);
                }
            }
            numbered.members[set] = genes;
        }
    });
}

void check_match_count(std::size_t matched, const std::vector<std::string>& genes,
                       std::span<const std::string_view> members) {
    if (matched > 0 && matched >= min_matched_fraction * std::min(genes.size(), members.size())) return;
    const std::vector<std::string> examples(members.begin(),
                                            members.begin() + std::min<std::size_t>(members.size(), 3));
    throw_mismatch("gene", "the table", genes, "the gene sets", examples, matched,
                   "both must use the same kind of id, or ‹gene-names› must give the table's symbols");
}

}  // namespace

MatchedSets match_sets(const GeneSets& sets, const std::vector<std::string>& genes, const MatchOptions& options) {
    MatchedSets matched;
    std::vector<std::string> universe = genes;
    std::vector<std::uint8_t> allowed =
        options.background ? add_background(universe, options, matched.notes) : std::vector<std::uint8_t>(genes.size());
    NumberedSets numbered(sets);
    const Lists names_of_gene = find_by_id_or_symbol(universe, options.names, numbered.names.get_ids(), matched.notes);
    matched.first_copy = find_first_copies(universe, names_of_gene, numbered.names.size());
    map_members_to_genes(numbered, sets, names_of_gene, matched.first_copy);
    Lists& found = numbered.members;

    for (Index gene = 0; gene < universe.size(); ++gene) {
        if (std::exchange(allowed[gene], 0) != 0) allowed[matched.first_copy[gene]] = 1;
    }
    matched.first_copy.resize(genes.size());
    std::vector<Index> set_count(universe.size());
    for (const std::vector<Index>& members : found) {
        for (Index gene : members) ++set_count[gene];
    }
    for (Index first : matched.first_copy) {
        matched.matched_genes += set_count[first] > 0 ? 1 : 0;
        if (!options.background) allowed[first] = set_count[first] > 0;
        matched.in_background.push_back(allowed[first] != 0);
    }
    check_match_count(matched.matched_genes, genes, numbered.names.get_ids());
    matched.background_size = std::count(allowed.begin(), allowed.end(), 1);
    matched.tail = HypergeometricTail(matched.background_size);

    matched.sets_of_gene.resize(genes.size());
    for (Index gene = 0; gene < genes.size(); ++gene) matched.sets_of_gene[gene].reserve(set_count[gene]);
    for (std::size_t set = 0; set < found.size(); ++set) {
        std::erase_if(found[set], [&](Index gene) { return !allowed[gene]; });
        const auto size = static_cast<Index>(found[set].size());
        if (size == 0 || size < options.min_set_size || size > options.max_set_size) continue;
        for (Index gene : found[set]) {
            if (gene < genes.size()) matched.sets_of_gene[gene].push_back(matched.sets.size());
        }
        matched.sets.push_back({sets.sets[set].name, sets.sets[set].description, size});
    }
    for (Index gene = 0; gene < genes.size(); ++gene) {
        if (matched.first_copy[gene] != gene)
            matched.sets_of_gene[gene] = matched.sets_of_gene[matched.first_copy[gene]];
    }
    return matched;
}

}  // namespace gclust

#include "gclust/core/gene_names.hpp"

#include <algorithm>

#include "core/id_index.hpp"
#include "core/ids.hpp"
#include "gclust/core/match_names.hpp"

namespace gclust {

std::vector<std::string> look_up_symbols(const GeneNames& names, const std::vector<std::string>& genes) {
    if (names.empty()) return {};
    if (names.ids == genes) return names.symbols;
    const std::vector<std::string_view> ids(names.ids.begin(), names.ids.end());
    IdIndex listed(ids.size());
    for (const std::string_view id : ids) listed.add(id);
    // An id that has no entry of its own is looked up without its repeat's number, or by each member of its group.
    std::vector<std::string_view> queries;
    std::vector<Index> gene_of;
    for (Index gene = 0; gene < genes.size(); ++gene) {
        const std::string_view id = listed.contains(genes[gene]) ? genes[gene] : get_original_id(genes[gene]);
        std::vector<std::string_view> members = listed.contains(id) ? std::vector{id} : split_group_members(id);
        if (members.empty()) members.push_back(id);
        queries.insert(queries.end(), members.begin(), members.end());
        gene_of.resize(queries.size(), gene);
    }
    const std::vector<Index> positions = match_names(queries, ids, NameKind::gene).positions;
    std::vector<std::string> symbols(genes.size());
    for (std::size_t i = 0; i < queries.size(); ++i) {
        if (positions[i] != unmatched) add_to_group(symbols[gene_of[i]], names.symbols[positions[i]]);
    }
    return symbols;
}

void add_to_group(std::string& group, std::string_view symbol) {
    if (symbol.empty() || symbol == group || std::ranges::count(split_group_members(group), symbol) > 0) return;
    group.append(group.empty() ? "" : ";").append(symbol);
}

}  // namespace gclust

#include "gclust/core/module_table.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "core/name_normalisation.hpp"
#include "gclust/core/error.hpp"

namespace gclust {

ModuleTable make_numbered_modules(std::vector<std::string> genes, Partition partition) {
    ModuleTable modules{std::move(genes), std::move(partition)};
    const Index count = modules.partition.module_count();
    for (Index module = 0; module <= count; ++module) modules.module_names.push_back(std::to_string(module));
    return modules;
}

void add_symbols(ModuleTable& modules, std::vector<std::string> symbols) {
    if (symbols.empty()) return;
    modules.symbols = std::move(symbols);
    Column column{"symbol", modules.symbols};
    // Annotations give genes without a symbol their Ensembl id, which is no better a label than the table's own id.
    std::ranges::replace_if(modules.symbols, is_ensembl_id, "");
    if (std::ranges::count(modules.columns, column.name, &Column::name) == 0)
        modules.columns.push_back(std::move(column));
}

Partition get_core_partition(const ModuleTable& modules) {
    if (modules.core.empty())
        throw DataError("‹core› needs a module table with a core column, as gclust modules writes");
    Partition cores = modules.partition;
    for (std::size_t gene = 0; gene < cores.module.size(); ++gene) {
        if (!modules.core[gene]) cores.module[gene] = 0;
    }
    return cores;
}

std::vector<std::vector<Index>> sort_members_by_centrality(const ModuleTable& modules,
                                                           std::span<const double> membership) {
    const std::span<const double> centrality = modules.centrality.empty() ? membership : modules.centrality;
    const auto get_sort_key = [&](Index gene) {
        // In float, as a file has it, so that rounding does not choose between the two genes of a pair.
        const auto r = static_cast<float>(centrality.empty() ? missing : centrality[gene]);
        return std::pair(std::isnan(r) ? 1 : -std::abs(r), std::string_view(modules.genes[gene]));
    };
    std::vector<std::vector<Index>> groups = modules.partition.get_members();
    for (std::vector<Index>& group : groups) std::ranges::sort(group, {}, get_sort_key);
    // A table that has memberships of its own, but no signs, has chosen its hubs.
    const std::span<const double> sign = modules.sign.empty() ? centrality : modules.sign;
    for (std::vector<Index>& group : std::span(groups).subspan(sign.empty() ? groups.size() : 1)) {
        const auto hub = std::ranges::find_if(group, [&](Index gene) { return sign[gene] > 0; });
        if (hub != group.end()) std::rotate(group.begin(), hub, hub + 1);
    }
    return groups;
}

}  // namespace gclust

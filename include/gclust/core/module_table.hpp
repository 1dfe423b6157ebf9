#pragma once

#include <span>
#include <string>
#include <vector>

#include "gclust/core/column.hpp"
#include "gclust/core/module_kind.hpp"
#include "gclust/core/partition.hpp"

namespace gclust {

/// Genes with their modules, whether a method found them or a file gave them. Annotation, comparison, figures and the
/// report all take this.
struct ModuleTable {
    std::vector<std::string> genes;
    Partition partition;
    std::vector<std::string> module_names = {};  // by module number; entry 0 is "0"

    // For each gene, or empty if the modules came without.
    std::vector<double> centrality = {};  // how closely it follows its module, by the method's own measure
    std::vector<double> sign = {};  // 1 if positively correlated with its module, -1 if negatively, otherwise 0 or NaN
    std::vector<bool> core = {};    // whether it clearly belongs to its module and no other
    std::vector<std::string> reasons = {};  // why it is in no module
    std::vector<std::string> symbols = {};  // empty for a gene that has none

    /// The output columns after `gene` and `module`. They are passed through and never queried.
    std::vector<Column> columns = {};

    // By module number, or empty if the modules came without.
    std::vector<ModuleKind> kinds = {};
    std::vector<Index> families = {};  // related modules share a number from 1; entry 0 is 0

    /// The display label of a gene: its symbol, or its id if it has none.
    const std::string& get_label(Index gene) const {
        return symbols.empty() || symbols[gene].empty() ? genes[gene] : symbols[gene];
    }
};

/// A module table whose module names are the module numbers.
ModuleTable make_numbered_modules(std::vector<std::string> genes, Partition partition);

/// Gives the genes their symbols, also as a last column `symbol` unless there is one of that name.
void add_symbols(ModuleTable& modules, std::vector<std::string> symbols);

/// The partition with only the core genes in their modules. Throws a DataError if the modules came without cores.
Partition get_core_partition(const ModuleTable& modules);

/// As `Partition::get_members`, but sorted by descending centrality and then by name. `membership` is used if the table
/// has no centrality. The most central gene with a positive sign, the hub, comes first.
std::vector<std::vector<Index>> sort_members_by_centrality(const ModuleTable& modules,
                                                           std::span<const double> membership = {});

}  // namespace gclust

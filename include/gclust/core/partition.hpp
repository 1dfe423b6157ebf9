#pragma once

#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// The module of each gene. Modules are numbered consecutively from 1 to `module_count()`; 0 means unassigned.
struct Partition {
    std::vector<Index> module;

    Index module_count() const;
    /// The genes of each module in ascending order. Entry 0 holds the unassigned genes.
    std::vector<std::vector<Index>> get_members() const;
};

/// Makes `groups[m]` module m + 1 among `get_gene_count` genes.
Partition make_partition_from_groups(const std::vector<std::vector<Index>>& groups, std::size_t gene_count);

/// The items that share a label, for labels that at least `min_size` items have, in the order of their first items.
std::vector<std::vector<Index>> group_by_label(std::span<const Index> labels, std::size_t min_size = 1);

/// Stable sort by descending size.
void sort_by_size(std::vector<std::vector<Index>>& groups);

}  // namespace gclust

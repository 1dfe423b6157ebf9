#include "gclust/core/partition.hpp"

#include <algorithm>

namespace gclust {

Index Partition::module_count() const { return module.empty() ? 0 : *std::max_element(module.begin(), module.end()); }

std::vector<std::vector<Index>> Partition::get_members() const {
    std::vector<std::vector<Index>> groups(module_count() + 1);
    for (Index gene = 0; gene < module.size(); ++gene) groups[module[gene]].push_back(gene);
    return groups;
}

Partition make_partition_from_groups(const std::vector<std::vector<Index>>& groups, std::size_t gene_count) {
    Partition partition{std::vector<Index>(gene_count, 0)};
    for (Index group = 0; group < groups.size(); ++group) {
        for (Index gene : groups[group]) partition.module[gene] = group + 1;
    }
    return partition;
}

std::vector<std::vector<Index>> group_by_label(std::span<const Index> labels, std::size_t min_size) {
    if (labels.empty()) return {};
    // Most labels often have one item, so they are counted before any group is made.
    std::vector<Index> sizes(*std::max_element(labels.begin(), labels.end()) + 1), numbers(sizes.size());
    for (Index label : labels) ++sizes[label];
    std::vector<std::vector<Index>> groups;
    for (Index item = 0; item < labels.size(); ++item) {
        const Index label = labels[item];
        if (sizes[label] < min_size) continue;
        if (numbers[label] == 0) {
            groups.emplace_back().reserve(sizes[label]);
            numbers[label] = static_cast<Index>(groups.size());
        }
        groups[numbers[label] - 1].push_back(item);
    }
    return groups;
}

void sort_by_size(std::vector<std::vector<Index>>& groups) {
    std::stable_sort(groups.begin(), groups.end(), [](const auto& a, const auto& b) { return a.size() > b.size(); });
}

}  // namespace gclust

#include "gclust/compare/join_genes.hpp"

#include <algorithm>
#include <limits>
#include <string_view>
#include <unordered_map>

namespace gclust {

GeneJoin::GeneJoin(std::span<const std::span<const std::string>> lists, AbsentGenePolicy absent) {
    std::unordered_map<std::string_view, Index> number_of;
    std::vector<std::size_t> lists_with;
    for (const auto& list : lists) {
        std::vector<Index>& numbers = indices_.emplace_back();
        for (const std::string& gene : list) {
            const auto [entry, is_new] = number_of.try_emplace(gene, static_cast<Index>(lists_with.size()));
            if (is_new) lists_with.push_back(0);
            ++lists_with[entry->second];
            numbers.push_back(entry->second);
        }
    }
    std::vector<Index> joined_indices;
    for (std::size_t count : lists_with) {
        const bool is_partial = count < lists.size();
        partial_ += is_partial ? 1 : 0;
        joined_indices.push_back(is_partial && absent == AbsentGenePolicy::skip ? std::numeric_limits<Index>::max()
                                                                                : static_cast<Index>(size_++));
    }
    for (std::vector<Index>& numbers : indices_) numbers = gather_elements(joined_indices, numbers);
}

Partition GeneJoin::map_partition(std::size_t list, const Partition& partition) const {
    Partition mapped{std::vector<Index>(size_, 0)};
    for (std::size_t gene = 0; gene < indices_[list].size(); ++gene) {
        if (const Index joined_index = indices_[list][gene]; joined_index < size_)
            mapped.module[joined_index] = partition.module[gene];
    }
    return mapped;
}

std::vector<double> GeneJoin::map_values_back(std::size_t list, const std::vector<double>& values) const {
    std::vector<double> mapped;
    for (Index joined_index : indices_[list]) mapped.push_back(joined_index < size_ ? values[joined_index] : missing);
    return mapped;
}

}  // namespace gclust

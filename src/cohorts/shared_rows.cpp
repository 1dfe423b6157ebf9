#include "cohorts/shared_rows.hpp"

#include <cmath>

namespace gclust {

std::vector<std::vector<Index>> find_member_indices(const Partition& partition, std::span<const Index> genes) {
    std::vector<std::vector<Index>> members(partition.module_count() + 1);
    for (Index i = 0; i < genes.size(); ++i) members[partition.module[genes[i]]].push_back(i);
    return members;
}

std::vector<float> rescale_incomplete_rows(GeneRows& rows) {
    std::vector<float> observed_fractions(rows.genes.size(), 1);
    for (std::size_t row = 0; row < observed_fractions.size(); ++row) {
        if (rows.gaps[row].empty()) continue;
        observed_fractions[row] -=
            static_cast<float>(rows.gaps[row].size()) / static_cast<float>(rows.values.get_width());
        for (float& value : rows.values[row]) value /= std::sqrt(observed_fractions[row]);
    }
    return observed_fractions;
}

}  // namespace gclust

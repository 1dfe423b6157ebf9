#pragma once

#include <algorithm>
#include <vector>

#include "gclust/core/partition.hpp"

namespace gclust {

/// Any other module explains under half as much of a core gene as its own does.
inline constexpr float max_core_next_r_ratio = 0.7F;

/// A gene's best two modules among the whitened factors. A fit is a log likelihood ratio against noise.
struct GeneAssignment {
    Index module = 0;
    Index next_module = 0;  // the second best that it fits, if any
    float r = 0;            // with its module's factor, to which it is not counted
    float next_r = 0;
    float fit = 0;
    float next_fit = 0;
    float weight = 0;  // in its module's factor

    /// The assignment after the modules flagged in `is_removed` are deleted. `is_removed[0]` is false.
    GeneAssignment exclude_modules(const std::vector<bool>& is_removed) const {
        if (!is_removed[module])
            return is_removed[next_module] ? GeneAssignment{.module = module, .r = r, .fit = fit, .weight = weight}
                                           : *this;
        if (next_module == 0 || is_removed[next_module]) return {};
        return {.module = next_module, .r = next_r, .fit = next_fit};
    }
};

inline Partition make_assignment_partition(const std::vector<GeneAssignment>& assignments) {
    Partition partition{std::vector<Index>(assignments.size())};
    std::ranges::transform(assignments, partition.module.begin(), &GeneAssignment::module);
    return partition;
}

}  // namespace gclust

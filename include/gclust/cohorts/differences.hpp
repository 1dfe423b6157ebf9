#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// A group with one column for each of its subjects, of which it has at least four.
struct Subjects {
    Profiles profiles;
    /// For each column of the table. Groups that share a subject are paired. Empty if none can be shared.
    std::vector<std::string> names = {};
};

struct DifferenceOptions {
    std::size_t permutations = 1000;  // at most; they stop once p is known to be large
    std::uint64_t seed = 1;
};

/// By module number, the log of the p-value that its rank correlations are the same in the first group as in the
/// others together; NaN for a module with too few genes that all groups have. Each group has its own means and scales.
std::vector<double> test_differences(std::span<const Subjects* const> groups, const Partition& partition,
                                     const DifferenceOptions& options = {});

}  // namespace gclust

#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// How many pairs reach each strength, estimated from a fixed sample of the genes at a small part of a pass's cost.
class PairCounts {
public:
    PairCounts(const TileSource& source, std::span<const Index> genes, bool is_signed);

    double count_at_least(double threshold) const;
    /// The lowest threshold that at most `pairs` reach. It is above 1 if more than that many pairs are copies.
    double find_threshold(double pairs) const;

private:
    std::vector<double> from_bin_;  // the pairs in each bin and above
};

}  // namespace gclust

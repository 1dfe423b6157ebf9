#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "gclust/clustering/mmc/affinity.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/correlation/coherence.hpp"

namespace gclust {

enum class Search { fast, paper };

struct MmcOptions {
    Search search = Search::fast;
    std::optional<double> sigma = {};  // searched if empty
    Affinity affinity = {};
    /// Clusters by the topological overlap of this power of |r|, which stores n x n values.
    std::optional<double> overlap_power = {};
    std::uint64_t seed = 1;
};

struct CurvePoint {
    double sigma;
    double modularity;
};

struct MmcModules {
    Partition partition;  // numbered by falling mean |r|; only genes without any r are in no module
    double sigma = missing;
    double modularity = missing;    // over all pairs
    std::vector<CurvePoint> curve;  // the best Q that the search saw at each sigma that it tried, by rising sigma
    bool sigma_at_limit = false;    // Q was still rising at 0.02 or 1, where the search stops
    std::size_t copies = 0;         // genes that took the module of an identical profile
    Coherence coherence;
};

/// Stone and Ayroles' (2009) Modulated Modularity Clustering: the partition and sigma of the highest modularity.
MmcModules cluster_by_mmc(const TileSource& source, const MmcOptions& options = {});

}  // namespace gclust

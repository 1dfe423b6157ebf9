#pragma once

#include <limits>
#include <span>
#include <vector>

#include "gclust/annotate/match_sets.hpp"
#include "gclust/core/partition.hpp"

namespace gclust {

/// These choose what is listed. Every module is tested against every set, and q counts all of those tests.
struct EnrichOptions {
    std::size_t min_overlap = 2;
    std::size_t top = std::numeric_limits<std::size_t>::max();  // for each module
    double max_q = 1;
    /// Omits a set if over half of its hits, the module's genes in it, are hits of one listed set with a lower p.
    bool non_redundant = false;
};

struct Enrichment {
    Index module;
    Index set;  // in `MatchedSets::sets`
    Index overlap;
    Index module_size;  // within the background
    double frequency;   // overlap / module_size, which is Trixy's keyword score
    double fold;
    double log_p;
    double log_q;
};

struct Enrichments {
    std::vector<Enrichment> rows;  // by module, then by rising p, then by the set's name
    std::size_t tests = 0;
};

/// Tests each module for each set. The partition is of the genes that the sets were matched to.
Enrichments enrich(const MatchedSets& sets, const Partition& partition, const EnrichOptions& options = {});

/// Those of `genes` that are in a set, in the order given.
std::vector<Index> filter_genes_in_set(const MatchedSets& sets, Index set, std::span<const Index> genes);

}  // namespace gclust

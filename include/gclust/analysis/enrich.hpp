#pragma once

#include "gclust/analysis/observer.hpp"
#include "gclust/annotate/enrich.hpp"
#include "gclust/core/module_table.hpp"

namespace gclust::analysis {

struct EnrichRequest {
    // These three choose what is listed, and change no q.
    std::size_t min_overlap = EnrichOptions().min_overlap;
    std::optional<std::size_t> top = {};  // for each module
    double fdr = EnrichOptions().max_q;
    bool core = false;           // tests only each module's core genes, against the same background
    bool non_redundant = false;  // see `EnrichOptions`; applies before `top`, and changes no q
};

struct EnrichResult {
    Partition tested;
    Enrichments found = {};
    std::size_t significant = 0;
    Diagnostics diagnostics = {};
};

/// `gclust enrich`: each module against each of the sets, which are matched to the modules' genes.
EnrichResult enrich(const ModuleTable& modules, const MatchedSets& sets, const EnrichRequest& request = {},
                    const Observer& observer = {});

}  // namespace gclust::analysis

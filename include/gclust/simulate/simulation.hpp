#pragma once

#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/core/table.hpp"

namespace gclust {

/// A table of genes g1, g2, ... and samples s1, s2, ..., with the modules that it was drawn from.
struct Simulation {
    Table table;
    Partition truth;
    std::vector<Index> hubs = {};   // the gene that drives each module, in the models that have one
    std::vector<Trait> sheet = {};  // the samples' groups, in the models that have any
};

}  // namespace gclust

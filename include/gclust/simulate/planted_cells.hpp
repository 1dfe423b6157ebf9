#pragma once

#include <cstdint>

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/core/table.hpp"

namespace gclust {

struct CellOptions {
    std::size_t cells = 5000;
    std::size_t genes = 8000;
    std::size_t types = 8;  // 1 for cells that are all alike
    std::size_t programs = 6;
    std::size_t batches = 3;
    std::size_t donors = 12;
    double depth = 2200;      // the counts of a usual cell
    double dispersion = 0.2;  // of a usual gene, whose variance is mean + dispersion * mean^2; 0 is Poisson
    std::uint64_t seed = 1;
};

struct SimulatedCells {
    /// Genes g1, g2, ... and cells c1, c2, ... It is sparse, and draws a cell's counts anew each time, always the same.
    TableView table;
    Partition truth;                  // the types' markers, and then the activity programs
    Index get_type_module_count = 0;  // how many of the modules are types
    /// `type`, `donor`, `batch`, `depth`, and for each activity program its strength, as in `usage_9` for module 9.
    std::vector<Trait> sheet = {};
};

/// Counts of single cells. Each type turns up its own markers, and activity programs cut across the types. Batches
/// shift every gene a little, and donors differ in how much they use each program.
/// With one type, one batch and no programs, genes share only the cells' depth.
/// Throws a UsageError if too few genes are expressed enough for the modules.
SimulatedCells plant_cells(const CellOptions& options = {});

}  // namespace gclust

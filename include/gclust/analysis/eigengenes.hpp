#pragma once

#include "gclust/analysis/module_data.hpp"

namespace gclust::analysis {

struct EigengenesResult {
    ModuleEigengenes eigengenes;
    MatrixView membership;                    // every gene's r with every eigengene
    std::vector<std::vector<Index>> members;  // by module number, the hub first
    Diagnostics diagnostics;
};

/// `gclust eigengenes`: each module as one profile. For single cells, that is a score for each cell.
EigengenesResult eigengenes(const ModuleData& data, const Observer& observer = {});

/// `gclust eigengenes --reference`: the same with the gene weights, the centre and the scale of `reference`, which is
/// the same module table joined to the table in which the modules were found.
EigengenesResult eigengenes(const ModuleData& data, const ModuleData& reference, const Observer& observer = {});

}  // namespace gclust::analysis

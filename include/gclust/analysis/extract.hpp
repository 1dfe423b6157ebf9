#pragma once

#include "gclust/analysis/correlations.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/core/module_table.hpp"
#include "gclust/core/table.hpp"

namespace gclust::analysis {

struct ExtractRequest {
    std::vector<std::string> modules = {};  // by name; empty for all
    Values values = Values::automatic;
    bool core = false;  // only their core genes
};

struct ExtractedModule {
    std::string name;
    std::vector<std::string> genes;
};

struct ExtractResult {
    std::vector<ExtractedModule> modules;
    std::vector<std::string> genes;  // of all those modules
    /// Their rows of the expression table, in its order. Counts and intensities come on the scale that the modules were
    /// found on, since one module's genes could not show the samples' levels.
    TableView rows;
    ValueScale scale;
    Diagnostics diagnostics;
};

/// `gclust extract`: the genes of some modules. `expression` may be null.
ExtractResult extract(const ModuleTable& modules, const TableView* expression, const ExtractRequest& request = {},
                      const Observer& observer = {});

}  // namespace gclust::analysis

#pragma once

#include "gclust/analysis/module_data.hpp"
#include "gclust/annotate/network.hpp"

namespace gclust::analysis {

struct NetworkRequest {
    NetworkOptions links = {};
    std::vector<std::string> modules = {};  // by name; empty for all
};

struct NetworkResult {
    std::vector<Index> nodes;  // by module, the hub first
    std::vector<NetworkEdge> edges;
    std::vector<Index> unlinked;     // the nodes without an edge
    std::vector<Index> hubs;         // of all modules
    std::vector<double> membership;  // each gene's r with its module's eigengene
    Diagnostics diagnostics;
};

/// `gclust network`: the modules as a graph.
NetworkResult network(const ModuleData& data, const NetworkRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis

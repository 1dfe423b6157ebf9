#pragma once

#include <cstdint>
#include <vector>

#include "clustering/modularity/graph.hpp"

namespace gclust {

struct ModularityOptions {
    double resolution = 1;
    /// Independent runs, whose agreements are then searched as one smaller graph.
    std::size_t runs = 1;
    /// The most rounds of multilevel moves in a run.
    std::size_t rounds = 2;
    /// Also tries to split each module, by spectral bisection and Kernighan-Lin.
    bool bisect = false;
    /// Labels that the first run starts from; empty for single nodes.
    std::vector<Index> start = {};
    std::uint64_t seed = 1;
};

/// A label for each node, numbered from 0. Every comparison is relative to the weight of what moves, so nodes whose
/// degrees are many orders below the others' are placed as carefully.
std::vector<Index> maximise_modularity(const WeightedGraph& graph, const ModularityOptions& options = {});

}  // namespace gclust

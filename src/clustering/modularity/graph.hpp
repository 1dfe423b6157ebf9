#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

struct Edge {
    Index a;
    Index b;
    double weight;
};

/// An undirected graph without loops. A node's degree may exceed the sum of its arcs, by the weight of edges that were
/// too small to keep or that lie inside it.
struct WeightedGraph {
    std::vector<std::size_t> starts;  // node i's arcs run from starts[i] to starts[i + 1]
    std::vector<Index> targets;
    std::vector<double> weights;
    std::vector<double> degree;
    double total = 0;  // the degrees of the whole graph, of which this may be a part

    std::size_t size() const { return degree.size(); }

    /// Starts to fetch the first arcs of a node that will soon be visited. A large graph does not fit in the cache.
    /// GCC drops a call that does nothing else, unless it is inlined first.
    [[gnu::always_inline]] void prefetch_node(Index node) const {
        constexpr std::size_t line = 64, lines = 4;
        __builtin_prefetch(&degree[node]);
        const std::size_t first = starts[node], last = std::min(starts[node + 1], first + lines * line / sizeof(Index));
        for (std::size_t arc = first; arc < last; arc += line / sizeof(Index)) __builtin_prefetch(&targets[arc]);
        for (std::size_t arc = first; arc < last; arc += line / sizeof(double)) __builtin_prefetch(&weights[arc]);
    }

    template <class Visit>
    void for_each_arc(Index node, Visit visit) const {
        for (std::size_t arc = starts[node]; arc < starts[node + 1]; ++arc) visit(targets[arc], weights[arc]);
    }
};

/// The sum of each node's edges.
std::vector<double> compute_degrees(std::size_t nodes, std::span<const Edge> edges);

WeightedGraph make_graph(std::span<const Edge> edges, std::vector<double> degree);

/// Renumbers labels from 0 in the order in which they appear, and returns how many there are.
std::size_t renumber_labels(std::vector<Index>& labels);

/// The graph whose nodes are the groups, which are numbered from 0 without holes.
WeightedGraph contract_graph(const WeightedGraph& graph, std::span<const Index> groups);

/// Q over the arcs that the graph holds. Labels are below its size.
double compute_modularity(const WeightedGraph& graph, std::span<const Index> labels, double resolution = 1);

}  // namespace gclust

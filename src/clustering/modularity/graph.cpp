#include "clustering/modularity/graph.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "clustering/modularity/weight_tally.hpp"

namespace gclust {

std::vector<double> compute_degrees(std::size_t nodes, std::span<const Edge> edges) {
    std::vector<double> degree(nodes);
    for (const Edge& edge : edges) {
        degree[edge.a] += edge.weight;
        degree[edge.b] += edge.weight;
    }
    return degree;
}

WeightedGraph make_graph(std::span<const Edge> edges, std::vector<double> degree) {
    WeightedGraph graph;
    graph.degree = std::move(degree);
    graph.total = std::accumulate(graph.degree.begin(), graph.degree.end(), 0.0);
    graph.starts.assign(graph.size() + 1, 0);
    const auto for_each_arc = [&](auto visit) {
        for (const Edge& edge : edges) {
            if (edge.weight <= 0) continue;
            visit(edge.a, edge.b, edge.weight);
            visit(edge.b, edge.a, edge.weight);
        }
    };
    for_each_arc([&](Index from, Index /*to*/, double /*weight*/) { ++graph.starts[from]; });
    std::partial_sum(graph.starts.begin(), graph.starts.end(), graph.starts.begin());
    graph.targets.resize(graph.starts.back());
    graph.weights.resize(graph.starts.back());
    for_each_arc([&](Index from, Index to, double weight) {
        const std::size_t arc = --graph.starts[from];
        graph.targets[arc] = to;
        graph.weights[arc] = weight;
    });
    return graph;
}

std::size_t renumber_labels(std::vector<Index>& labels) {
    if (labels.empty()) return 0;
    std::vector<Index> next_of(*std::max_element(labels.begin(), labels.end()) + 1);
    Index count = 0;
    for (Index& label : labels) {
        if (next_of[label] == 0) next_of[label] = ++count;
        label = next_of[label] - 1;
    }
    return count;
}

WeightedGraph contract_graph(const WeightedGraph& graph, std::span<const Index> groups) {
    const std::size_t count = *std::max_element(groups.begin(), groups.end()) + 1;
    // Each group's nodes as a chain.
    const auto end = static_cast<Index>(graph.size());
    std::vector<Index> first(count, end), next(graph.size());
    for (Index node = end; node-- > 0;) next[node] = std::exchange(first[groups[node]], node);

    WeightedGraph coarse{{0}, {}, {}, std::vector<double>(count), graph.total};
    coarse.targets.reserve(std::min(graph.targets.size(), count * count));
    coarse.weights.reserve(coarse.targets.capacity());
    WeightTally tally(count);
    for (Index group = 0; group < count; ++group) {
        if (group + 1 < count) graph.prefetch_node(first[group + 1]);
        for (Index node = first[group]; node != end; node = next[node]) {
            if (next[node] != end) graph.prefetch_node(next[node]);
            coarse.degree[group] += graph.degree[node];
            graph.for_each_arc(node, [&](Index other, double weight) { tally.add_weight(groups[other], weight); });
        }
        tally.drain_weights([&](Index other, double weight) {
            if (other == group) return;
            coarse.targets.push_back(other);
            coarse.weights.push_back(weight);
        });
        coarse.starts.push_back(coarse.targets.size());
    }
    return coarse;
}

double compute_modularity(const WeightedGraph& graph, std::span<const Index> labels, double resolution) {
    if (graph.total == 0) return 0;
    std::vector<double> volume(graph.size());
    double inside = 0;
    for (Index node = 0; node < graph.size(); ++node) {
        volume[labels[node]] += graph.degree[node] / graph.total;
        graph.for_each_arc(node,
                           [&](Index other, double weight) { inside += weight * (labels[other] == labels[node]); });
    }
    return inside / graph.total - resolution * std::inner_product(volume.begin(), volume.end(), volume.begin(), 0.0);
}

}  // namespace gclust

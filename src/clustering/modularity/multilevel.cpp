#include "clustering/modularity/multilevel.hpp"

#include <deque>

#include "clustering/modularity/weight_tally.hpp"

namespace gclust {
namespace {

/// A move must gain this share of the node's own degree, which is well above rounding.
constexpr double min_node_gain = 1e-10;

/// A node's arcs are fetched this many visits ahead.
constexpr std::size_t lookahead = 3;

std::vector<Index> make_random_order(std::size_t count, Random& random) {
    std::vector<Index> order = make_index_range(count);
    random.shuffle(order);
    return order;
}

/// Moves each node to the module of highest gain, and requeues the neighbours of moved nodes.
bool move_nodes(const WeightedGraph& graph, double resolution, std::vector<Index>& labels, Random& random) {
    std::vector<double> volume(graph.size());
    std::vector<Index> size(graph.size()), empty;
    for (Index node = 0; node < graph.size(); ++node) {
        volume[labels[node]] += graph.degree[node];
        ++size[labels[node]];
    }
    for (Index label = 0; label < graph.size(); ++label) {
        if (size[label] == 0) empty.push_back(label);
    }

    const std::vector<Index> order = make_random_order(graph.size(), random);
    std::deque<Index> queue(order.begin(), order.end());
    std::vector<char> queued(graph.size(), 1);
    WeightTally tally(graph.size());
    bool moved = false;
    for (; !queue.empty(); queue.pop_front()) {
        const Index node = queue.front(), own = labels[node];
        queued[node] = 0;
        if (queue.size() > lookahead) graph.prefetch_node(queue[lookahead]);
        const double degree = graph.degree[node], null_model_weight = resolution * degree / graph.total;
        graph.for_each_arc(node, [&](Index other, double weight) { tally.add_weight(labels[other], weight); });

        const double rest = size[own] == 1 ? 0 : volume[own] - degree;
        double best_gain = tally[own] - null_model_weight * rest + min_node_gain * degree;
        Index best = own;
        if (best_gain < 0 && size[own] > 1) {
            best_gain = 0;
            best = empty.back();
        }
        tally.drain_weights([&](Index label, double weight) {
            if (const double gain = weight - null_model_weight * volume[label]; gain > best_gain && label != own) {
                best_gain = gain;
                best = label;
            }
        });
        if (best == own) continue;

        moved = true;
        labels[node] = best;
        volume[own] = rest;
        volume[best] += degree;
        if (size[best]++ == 0) empty.pop_back();
        if (--size[own] == 0) empty.push_back(own);
        graph.for_each_arc(node, [&](Index other, double /*weight*/) {
            if (queued[other] != 0 || labels[other] == best) return;
            queued[other] = 1;
            queue.push_back(other);
        });
    }
    return moved;
}

/// Splits each module into connected parts, by letting each node that is still alone join its best part.
std::vector<Index> find_parts(const WeightedGraph& graph, double resolution, const std::vector<Index>& labels,
                              Random& random) {
    std::vector<Index> parts = make_index_range(graph.size());
    std::vector<double> volume = graph.degree;
    std::vector<char> alone(graph.size(), 1);
    WeightTally tally(graph.size());
    const std::vector<Index> order = make_random_order(graph.size(), random);
    for (std::size_t i = 0; i < order.size(); ++i) {
        const Index node = order[i];
        if (i + lookahead < order.size()) graph.prefetch_node(order[i + lookahead]);
        if (alone[node] == 0) continue;
        graph.for_each_arc(node, [&](Index other, double weight) {
            if (labels[other] == labels[node]) tally.add_weight(parts[other], weight);
        });
        const double null_model_weight = resolution * graph.degree[node] / graph.total;
        double best_gain = 0;
        tally.drain_weights([&](Index part, double weight) {
            if (const double gain = weight - null_model_weight * volume[part]; gain > best_gain) {
                best_gain = gain;
                parts[node] = part;
            }
        });
        if (parts[node] == node) continue;
        volume[parts[node]] += graph.degree[node];
        alone[node] = alone[parts[node]] = 0;
    }
    return parts;
}

}  // namespace

bool move_at_all_levels(const WeightedGraph& graph, double resolution, std::vector<Index>& labels, Random& random) {
    const bool moved = move_nodes(graph, resolution, labels, random);
    if (renumber_labels(labels) == graph.size()) return moved;
    std::vector<Index> parts = find_parts(graph, resolution, labels, random);
    if (renumber_labels(parts) == graph.size()) parts = labels;

    const WeightedGraph coarse = contract_graph(graph, parts);
    std::vector<Index> coarse_labels = scatter_elements<Index>(labels, parts, coarse.size(), 0);
    const bool parts_moved = move_at_all_levels(coarse, resolution, coarse_labels, random);
    labels = gather_elements(coarse_labels, parts);
    return moved || parts_moved;
}

}  // namespace gclust

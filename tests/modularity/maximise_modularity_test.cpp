#include "clustering/modularity/maximise_modularity.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"
#include "gclust/core/partition.hpp"
#include "support/exact_optimum.hpp"

namespace gclust::test {
namespace {

WeightedGraph make_test_graph(std::size_t nodes, const std::vector<Edge>& edges) {
    return make_graph(edges, compute_degrees(nodes, edges));
}

TEST(MaximiseModularity, ReachesTheExactOptimumOfSmallGraphs) {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        Random random(seed);
        std::vector<Edge> edges;
        for (Index a = 0; a < 9; ++a) {
            for (Index b = 0; b < a; ++b) edges.push_back({a, b, std::exp(2 * random.draw_normal())});
        }
        const WeightedGraph graph = make_test_graph(9, edges);
        const double resolution = seed % 2 == 0 ? 1 : 1.7;
        Matrix b(9, 9);
        for (std::size_t i = 0; i < 81; ++i)
            b.values()[i] = -resolution * graph.degree[i / 9] * graph.degree[i % 9] / graph.total / graph.total;
        for (const Edge& edge : edges) b(edge.a, edge.b) = b(edge.b, edge.a) += edge.weight / graph.total;
        const auto labels = maximise_modularity(graph, {.resolution = resolution, .runs = 16, .bisect = true});
        EXPECT_NEAR(compute_modularity(graph, labels, resolution), find_exact_optimum(b), 1e-12) << seed;
    }
}

TEST(MaximiseModularity, PlacesNodesOfAnyWeight) {
    // Cliques whose weights span 120 orders of magnitude.
    std::vector<Edge> edges;
    for (Index a = 0; a < 30; ++a) {
        for (Index b = a - a % 5; b < a; ++b) edges.push_back({a, b, std::pow(1e-30, std::max(1U, a / 5) - 1)});
    }
    const std::vector<Index> labels = maximise_modularity(make_test_graph(30, edges), {.bisect = true});
    for (Index node = 0; node < 30; ++node) EXPECT_EQ(labels[node], node / 5);
}

TEST(MaximiseModularity, BisectionUndoesAMerger) {
    std::vector<Edge> edges;
    for (Index a = 0; a < 40; ++a) {
        for (Index b = 0; b < a; ++b) edges.push_back({a, b, a % 2 == b % 2 ? 1 : 0.8});
    }
    const auto labels =
        maximise_modularity(make_test_graph(40, edges), {.bisect = true, .start = std::vector<Index>(40)});
    for (Index node = 0; node < 40; ++node) EXPECT_EQ(labels[node], node % 2);
}

}  // namespace
}  // namespace gclust::test

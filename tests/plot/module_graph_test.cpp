#include "plot/module_graph.hpp"

#include <gtest/gtest.h>

#include "core/disjoint_sets.hpp"
#include "support/figures.hpp"

namespace gclust::test {
namespace {

TEST(ModuleGraph, PlacesEveryMemberAndNoOtherGene) {
    const PlantedView planted({30, 1, 2}, 3);
    const Graph graph = make_module_graph(planted.view);
    EXPECT_EQ(graph.layout.discs.size(), 3);
    for (Index gene = 0; gene < 36; ++gene) EXPECT_EQ(std::isnan(graph.layout.genes[gene].x), gene >= 33);
}

TEST(CurvatureGraph, ItsFewEdgesHoldEachIslandTogetherAtEveryLevel) {
    const PlantedView planted({60, 40, 20}, 100);
    const CurvatureClusters found =
        cluster_by_curvature(*planted.source, nullptr, nullptr, {{.tcor = 0.5, .tcurv = 0.5}});
    const Graph graph = make_curvature_graph(found);
    EXPECT_LT(graph.edges.size(), 4 * 220);
    ASSERT_GT(found.links.size(), 10 * 220);
    for (double level : {0.0, 0.3, 0.6, 0.9}) {
        DisjointSets drawn(220), linked(220);
        const auto is_above_threshold = [&](Index a, Index b) {
            return found.genes.curvature[a] >= level && found.genes.curvature[b] >= level;
        };
        for (const NetworkEdge& edge : graph.edges) {
            if (is_above_threshold(edge.source, edge.target)) drawn.merge_sets(edge.source, edge.target);
        }
        for (const Link& link : found.links) {
            if (is_above_threshold(link.a, link.b)) linked.merge_sets(link.a, link.b);
        }
        EXPECT_EQ(drawn.find_roots(), linked.find_roots()) << level;
    }
}

}  // namespace
}  // namespace gclust::test

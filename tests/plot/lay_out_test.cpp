#include "plot/lay_out.hpp"

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>

#include "core/random.hpp"

namespace gclust {
namespace {

double get_distance(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

RC_GTEST_PROP(LayOut, GenesKeepApartInDiscsThatKeepApart, ()) {
    const auto sizes = *rc::gen::container<std::vector<Index>>(*rc::gen::inRange(0, 7), rc::gen::inRange<Index>(1, 40));
    Random random(*rc::gen::arbitrary<std::uint64_t>());
    std::vector<std::vector<Index>> groups;
    Index genes = 1;  // gene 0 is in no group
    for (Index size : sizes) {
        for (groups.emplace_back(); groups.back().size() < size;) groups.back().push_back(genes++);
    }
    std::vector<NetworkEdge> edges(random.draw_below(4 * genes));
    for (NetworkEdge& edge : edges) edge = {random.draw_below(genes), random.draw_below(genes), 1};

    std::vector<Index> order = make_index_range(*rc::gen::arbitrary<bool>() ? groups.size() : 0);
    random.shuffle(order);
    std::vector<NetworkEdge> links;
    for (Index group = 1; group < groups.size(); ++group) {
        if (*rc::gen::arbitrary<bool>()) links.push_back({random.draw_below(group), group, -0.8F});
    }
    const NetworkLayout layout = lay_out_network(genes, groups, edges, order, links);
    RC_ASSERT(std::isnan(layout.genes[0].x));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const Disc& disc = layout.discs[i];
        RC_ASSERT(disc.centre.x + disc.radius <= layout.width && disc.centre.y + disc.radius <= layout.height);
        for (const Disc& other : std::span(layout.discs).first(i)) {
            RC_ASSERT(get_distance(disc.centre, other.centre) >=
                      disc.radius + other.radius + 0.99 * std::min(disc.gap, other.gap));
        }
        for (Index gene : groups[i]) {
            RC_ASSERT(get_distance(layout.genes[gene], disc.centre) < disc.radius);
            for (Index other = 1; other < gene; ++other)
                RC_ASSERT(get_distance(layout.genes[gene], layout.genes[other]) > 0.7);
        }
    }
}

TEST(LayOut, NeighboursInTheOrderLieSideBySide) {
    std::vector<std::vector<Index>> groups;
    groups.reserve(48);
    for (Index gene = 0; gene < 48; ++gene) groups.push_back({gene});
    std::vector<Index> order = make_index_range(groups.size());
    Random(1).shuffle(order);
    const std::vector<Disc> discs = gather_elements(lay_out_network(groups.size(), groups, {}, order).discs, order);
    for (std::size_t i = 1; i < discs.size(); ++i)
        EXPECT_LT(get_distance(discs[i].centre, discs[i - 1].centre), 1.5 * (2 * discs[i].radius + discs[i].gap));
}

TEST(LayOut, LinkedGroupsMoveTogether) {
    constexpr Index group_count = 40, component_count = 8;
    std::vector<std::vector<Index>> groups;
    std::vector<NetworkEdge> links;
    for (Index group = 0; group < group_count; ++group) {
        groups.push_back({group});
        if (group >= component_count) links.push_back({group % component_count, group, 0.9F});
    }
    const auto sum_link_lengths = [&](const NetworkLayout& layout) {
        double total = 0;
        for (const auto& [a, b, r] : links) total += get_distance(layout.discs[a].centre, layout.discs[b].centre);
        return total;
    };
    EXPECT_LT(sum_link_lengths(lay_out_network(group_count, groups, {}, {}, links)),
              sum_link_lengths(lay_out_network(group_count, groups, {})) / 2);
}

TEST(LayOut, UntanglesAGrid) {
    constexpr Index side = 30;
    std::vector<Index> gene = make_index_range(side * side);
    Random(1).shuffle(gene);
    std::vector<NetworkEdge> edges;
    for (Index i = 0; i < gene.size(); ++i) {
        if (i % side > 0) edges.push_back({gene[i], gene[i - 1], 1});
        if (i >= side) edges.push_back({gene[i], gene[i - side], 1});
    }
    const NetworkLayout layout = lay_out_network(gene.size(), {make_index_range(gene.size())}, edges);
    double length = 0;
    for (const NetworkEdge& edge : edges) length += get_distance(layout.genes[edge.source], layout.genes[edge.target]);
    // Between random places in a disc it would be 0.9 of the radius.
    EXPECT_LT(length / static_cast<double>(edges.size()), 0.12 * layout.discs[0].radius);
}

}  // namespace
}  // namespace gclust

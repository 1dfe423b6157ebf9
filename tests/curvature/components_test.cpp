#include "gclust/clustering/curvature/components.hpp"

#include <gmock/gmock.h>

#include "curvature/random_links.hpp"
#include "gclust/core/partition.hpp"

namespace gclust::test {
namespace {

TEST(Islands, AreTheComponentsAboveEachSeaLevel) {
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const std::vector<Link> links = make_random_links(80, 8, 0.6, 0.01, seed);
        const std::vector<double> curvature = measure_curvature(80, links).curvature;
        for (double tcurv : {0.0, 0.3, 0.5, 2 / 3.0, 1.0}) {
            std::vector<Index> labels = make_index_range(80);
            for (int sweep = 0; sweep < 80; ++sweep) {
                for (const auto [a, b, r] : links) {
                    if (curvature[a] >= tcurv && curvature[b] >= tcurv)
                        labels[a] = labels[b] = std::min(labels[a], labels[b]);
                }
            }
            std::vector<std::vector<Index>> found;
            for (const CurvatureComponent& island :
                 find_curvature_components(80, find_merge_edges(links, curvature), tcurv)) {
                found.push_back(island.genes);
                EXPECT_LE(island.merge_threshold, tcurv);
                EXPECT_GE(island.split_threshold, tcurv);
            }
            EXPECT_THAT(found, testing::UnorderedElementsAreArray(group_by_label(labels, 2)));
        }
    }
}

TEST(Islands, StandFromTheirMergerToTheirSplit) {
    // A chain of two peaks with a saddle at 0.2, and a shore that only adds a gene.
    const std::vector<Link> chain{{0, 1, 1}, {1, 2, 1}, {2, 3, 1}, {3, 4, 1}, {4, 5, 1}, {5, 6, 1}};
    const auto bridges = find_merge_edges(chain, {0.9, 0.8, 0.6, 0.2, 0.7, 0.7, 0.1});
    const auto ranges = [&](double tcurv) {
        std::vector<std::pair<double, double>> found;
        for (const CurvatureComponent& island : find_curvature_components(7, bridges, tcurv))
            found.emplace_back(island.merge_threshold, island.split_threshold);
        return found;
    };
    EXPECT_THAT(ranges(0.5), testing::ElementsAre(std::pair(0.2, 0.8), std::pair(0.2, 0.7)));
    EXPECT_THAT(ranges(0.15), testing::ElementsAre(std::pair(0.0, 0.2)));
}

}  // namespace
}  // namespace gclust::test

#include "simulate/pathways.hpp"

#include <gmock/gmock.h>

#include "gclust/core/error.hpp"
#include "moments.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;

TEST(Pathways, GenesAreTheirHubPlusNoise) {
    const Simulation drawn = simulate_pathways({.genes = 8, .samples = 50000, .modules = 2, .noise = 0.25});
    EXPECT_THAT(drawn.truth.module, ElementsAre(1, 1, 1, 2, 2, 2, 0, 0));
    EXPECT_THAT(drawn.hubs, ElementsAre(0, 3));
    for (std::size_t a = 0; a < 8; ++a) {
        for (std::size_t b = a; b < 8; ++b) {
            const bool together = a / 3 == b / 3 && b < 6;
            const double own = a == b && (a % 3 != 0 || a >= 6) ? 1 : 0;
            EXPECT_NEAR(covariance(drawn, a, b), (together ? 1 : 0) + own, 0.05) << a << ' ' << b;
        }
    }
}

TEST(Pathways, ChainsAreStationaryFromTheirFirstGene) {
    const Simulation drawn =
        simulate_pathways({.shape = Pathway::chain, .genes = 8, .samples = 50000, .modules = 2, .noise = 0});
    EXPECT_TRUE(drawn.hubs.empty());
    for (int a = 0; a < 8; ++a) {
        for (int b = a; b < 8; ++b) {
            EXPECT_NEAR(covariance(drawn, a, b), a / 4 == b / 4 ? std::pow(0.7, b - a) / 0.51 : 0, 0.05)
                << a << ' ' << b;
        }
    }
}

TEST(Pathways, ShareOutGenesThatDoNotDivideEvenly) {
    EXPECT_THAT(simulate_pathways({.genes = 7, .modules = 3, .noise = 0}).truth.module,
                ElementsAre(1, 1, 2, 2, 3, 3, 3));
    EXPECT_EQ(simulate_pathways({.genes = 7, .noise = 1}).truth.module_count(), 0);
    EXPECT_THROW(simulate_pathways({.genes = 9, .noise = 0}), UsageError);
}

}  // namespace
}  // namespace gclust::test

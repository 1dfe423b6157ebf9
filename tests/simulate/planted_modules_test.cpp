#include "simulate/planted_modules.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "gclust/core/error.hpp"
#include "moments.hpp"

namespace gclust::test {
namespace {

TEST(PlantedModules, HaveTheSizesAskedFor) {
    const Simulation drawn = plant_modules({.samples = 3, .twins = 0});
    const auto members = drawn.truth.get_members();
    ASSERT_EQ(members.size(), 21);
    EXPECT_EQ(members[0].size(), 1200);
    const auto [least, most] = std::ranges::minmax(std::span(members).subspan(1), {}, &std::vector<Index>::size);
    EXPECT_GE(least.size(), 12);
    EXPECT_GT(most.size(), 3 * least.size());
    EXPECT_GT(most.back() - most.front(), 2000) << "rows are in random order";
}

TEST(PlantedModules, CorrelateWithinModulesAndFamiliesOnly) {
    const Simulation drawn = plant_modules({.genes = 120, .samples = 3000, .modules = 8, .noise = 0.1, .twins = 0});
    double together = 0, opposed = 0;
    for (std::size_t a = 0; a < 120; ++a) {
        EXPECT_NEAR(covariance(drawn, a, a), 1, 0.12);
        for (std::size_t b = 0; b < a; ++b) {
            const Index first = drawn.truth.module[a], second = drawn.truth.module[b];
            const double r = covariance(drawn, a, b);
            const bool related = first != 0 && second != 0 && first % 2 == second % 2;
            const double factors = !related ? 0 : first == second ? 1 : 0.3;
            EXPECT_GT(std::abs(r), factors * 0.5 * 0.5 - 0.08);
            EXPECT_LT(std::abs(r), factors * 0.97 * 0.97 + 0.08);
            together += factors == 1 ? 1 : 0;
            opposed += factors == 1 && r < 0 ? 1 : 0;
        }
    }
    EXPECT_NEAR(opposed / together, 2 * 0.2 * 0.8, 0.12);
}

TEST(PlantedModules, TwinsCopyDistinctGenesAndShareTheirModule) {
    const Simulation drawn = plant_modules({.genes = 60, .samples = 1000, .modules = 2, .twins = 0.25});
    int twins = 0;
    for (std::size_t a = 0; a < 60; ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (correlation(drawn, a, b) < 0.945) continue;
            ++twins;
            EXPECT_EQ(drawn.truth.module[a], drawn.truth.module[b]);
        }
    }
    EXPECT_EQ(twins, 15);
}

TEST(PlantedModules, AllowPureNoiseAndRefuseWhatCannotBeDrawn) {
    EXPECT_EQ(plant_modules({.genes = 10, .noise = 1}).truth.module_count(), 0);
    EXPECT_THROW(plant_modules({.genes = 300}), UsageError);
    EXPECT_THROW(plant_modules({.twins = 0.6}), UsageError);
    EXPECT_THROW(plant_modules({.genes = 1000000, .samples = 1000000}), DataError);
}

}  // namespace
}  // namespace gclust::test

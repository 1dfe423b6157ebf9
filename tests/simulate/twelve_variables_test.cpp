#include "simulate/twelve_variables.hpp"

#include <gtest/gtest.h>

#include "moments.hpp"

namespace gclust::test {
namespace {

TEST(TwelveVariables, HaveThePapersCovariances) {
    const double between[4][4] = {{0.9, 0.2, 0, 0}, {0.2, 0.7, 0, 0}, {0, 0, 0.6, -0.4}, {0, 0, -0.4, 0.8}};
    const Simulation drawn = simulate_twelve_variables({.samples = 50000});
    const std::vector<Index> block{1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4};
    ASSERT_EQ(drawn.truth.module, block);
    for (std::size_t a = 0; a < 12; ++a) {
        for (std::size_t b = a; b < 12; ++b) {
            EXPECT_NEAR(covariance(drawn, a, b), a == b ? 1 : between[block[a] - 1][block[b] - 1], 0.025)
                << a << ' ' << b;
        }
    }
}

}  // namespace
}  // namespace gclust::test

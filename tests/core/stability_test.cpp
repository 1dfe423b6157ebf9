#include "stats/stability.hpp"

#include <gmock/gmock.h>

namespace gclust::test {
namespace {

TEST(Stability, IsTheMeanJaccardIndexOfEachGenesModules) {
    Stability stability({{1, 1, 1, 1, 0, 0}});
    stability.add_rerun({{1, 1, 1, 1, 0, 0}});
    stability.add_rerun({{2, 2, 1, 0, 1, 0}});
    EXPECT_THAT(stability.get_gene_stability(),
                testing::Pointwise(testing::DoubleEq(), {0.75, 0.75, 0.6, 0.5, 0.5, 1.0}));
    EXPECT_DOUBLE_EQ(stability.get_module_stability()[1], 0.65);
}

}  // namespace
}  // namespace gclust::test

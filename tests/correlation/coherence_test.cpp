#include "gclust/correlation/coherence.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Coherence, GivesMeansAndSignsWithinEachModule) {
    Table table = make_block_table({4}, 0.8, 2, 30);
    for (double& value : table.values.get_row(0)) value = -value;
    const Coherence found = measure_coherence(*correlation_source(table), {{1, 1, 1, 1, 2, 0}});
    double all = 0;
    for (Index a = 0; a < 4; ++a) {
        double sum = -1;
        for (Index b = 0; b < 4; ++b) sum += std::abs(compute_reference_correlation(table, a, b));
        EXPECT_NEAR(found.gene_mean[a], sum / 3, 1e-6);
        all += sum / 12;
    }
    EXPECT_NEAR(found.module_mean[1], all, 1e-6);
    EXPECT_TRUE(std::isnan(found.module_mean[2]));
    EXPECT_THAT(found.sign, testing::ElementsAre(-1, 1, 1, 1, 1, testing::IsNan()));
}

}  // namespace
}  // namespace gclust::test

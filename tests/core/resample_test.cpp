#include "core/resample.hpp"

#include <gmock/gmock.h>

#include <algorithm>

#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Resample, DrawsFourFifthsByNameWithoutRepeats) {
    const Table table = make_noise_table(3, 50);
    const std::vector<std::string> drawn = resample_table(table, 7).samples;
    EXPECT_EQ(drawn.size(), 40U);
    EXPECT_EQ(std::ranges::adjacent_find(drawn, std::greater_equal()), drawn.end());
    EXPECT_THAT(resample_table(shuffle_table(table), 7).samples, testing::UnorderedElementsAreArray(drawn));
    EXPECT_NE(resample_table(table, 8).samples, drawn);
}

TEST(ShuffleEachGene, KeepsTheValuesAndBreaksTheCorrelation) {
    const Table table = make_block_table({2}, 0.99, 0, 200), shuffled = shuffle_each_gene(table, 1);
    EXPECT_TRUE(std::ranges::is_permutation(table.values.get_row(1), shuffled.values.get_row(1)));
    EXPECT_LT(std::abs(compute_reference_correlation(shuffled, 0, 1)), 0.25);
}

}  // namespace
}  // namespace gclust::test

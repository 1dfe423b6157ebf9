#include "gclust/compare/compare_partitions.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace gclust::test {
namespace {

TEST(ComparePartitions, GivesTheIndexWorkedOutByHand) {
    // Of 15 pairs, 6 are together in the first, 3 in the second and 2 in both: (2 - 1.2) / (4.5 - 1.2).
    const Comparison found = compare_partitions({{1, 1, 1, 2, 2, 2}}, {{1, 1, 2, 2, 3, 3}});
    EXPECT_DOUBLE_EQ(found.ari, 8.0 / 33);
    EXPECT_DOUBLE_EQ(found.pair_accuracy, 10.0 / 15);
    EXPECT_DOUBLE_EQ(found.pair_f1, 4.0 / 9);
    EXPECT_EQ(found.matches[2].module, 3);
    EXPECT_EQ(found.matches[2].shared, 2);
    EXPECT_DOUBLE_EQ(found.matches[2].jaccard, 2.0 / 3);
}

TEST(ComparePartitions, AgreesWithCountingEveryPair) {
    Random random(1);
    for (int trial = 0; trial < 50; ++trial) {
        Partition first, second;
        for (int gene = 0; gene < 40; ++gene) {
            first.module.push_back(random.draw_below(5));
            second.module.push_back(random.draw_uniform() < 0.6 ? first.module.back() : random.draw_below(7));
        }
        double count[2][2] = {};
        for (std::size_t a = 0; a < 40; ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const auto is_same_module = [&](const Partition& p) {
                    return p.module[a] != 0 && p.module[a] == p.module[b];
                };
                ++count[is_same_module(first)][is_same_module(second)];
            }
        }
        const double neither = count[0][0], added = count[0][1], lost = count[1][0], both = count[1][1];
        const Comparison found = compare_partitions(first, second);
        EXPECT_NEAR(found.ari,
                    2 * (both * neither - added * lost) /
                        ((both + lost) * (lost + neither) + (both + added) * (added + neither)),
                    1e-12);
        EXPECT_NEAR(found.pair_accuracy, (both + neither) / 780, 1e-12);
    }
}

TEST(ComparePartitions, EqualPartitionsScoreOneEvenWithOneModuleOrNone) {
    EXPECT_EQ(compare_partitions({{1, 1, 2, 0}}, {{2, 2, 1, 0}}).ari, 1);
    EXPECT_EQ(compare_partitions({{1, 1, 1}}, {{1, 1, 1}}).ari, 1);
    EXPECT_EQ(compare_partitions({{0, 0, 0}}, {{0, 0, 0}}).ari, 1);
}

TEST(ComparePartitions, UnassignedGenesAreNoMatch) {
    const Comparison found = compare_partitions({{1, 1, 1}}, {{0, 0, 0}});
    EXPECT_EQ(found.ari, 0);
    EXPECT_EQ(found.matches[1].module, 0);
    EXPECT_EQ(found.matches[1].jaccard, 0);
}

TEST(ComparePartitions, MatchesByJaccardIndexAndThenByNumber) {
    EXPECT_EQ(compare_partitions({{1, 1, 1, 0, 0, 0, 0, 0}}, {{1, 1, 2, 1, 1, 1, 1, 1}}).matches[1].module, 2);
    EXPECT_EQ(compare_partitions({{1, 1}}, {{2, 1}}).matches[1].module, 1);
}

}  // namespace
}  // namespace gclust::test

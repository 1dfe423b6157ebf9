#include "stats/ranks.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <vector>

namespace gclust::test {
namespace {

TEST(Ranks, EqualACountEvenWhereOnlyTheLastBitsDiffer) {
    Random random(1);
    for (const std::size_t count : {1, 2, 17, 256, 700}) {
        std::vector<double> values(count);
        for (double& value : values)
            value = (random.draw_below(5) - 2.0) * (1 + random.draw_below(40) * 0x1p-52) * (random.draw_below(2) - 0.5);
        std::vector<double> ranks = values;
        replace_by_ranks(ranks);
        for (std::size_t i = 0; i < count; ++i) {
            const auto below = std::ranges::count_if(values, [&](double other) { return other < values[i]; });
            ASSERT_EQ(ranks[i], below + (std::ranges::count(values, values[i]) + 1) / 2.0);
        }
    }
}

TEST(Ranks, ScoresFollowTheOrderAndBreakTiesEvenly) {
    const std::vector<double> scores{10, 20, 30, 40};
    Random random(1);
    int first_is_lower = 0;
    for (int round = 0; round < 1000; ++round) {
        std::vector<double> values{5, 9, 5, -1};
        replace_by_scores(values, scores, random);
        ASSERT_THAT(values, testing::AnyOf(testing::ElementsAre(20, 40, 30, 10), testing::ElementsAre(30, 40, 20, 10)));
        first_is_lower += values[0] == 20 ? 1 : 0;
    }
    EXPECT_NEAR(first_is_lower, 500, 60);
}

}  // namespace
}  // namespace gclust::test

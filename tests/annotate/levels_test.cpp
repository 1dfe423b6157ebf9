#include "annotate/levels.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace gclust::test {
namespace {

TEST(Levels, AnIndicatorIsNamedAfterItsLevelAndKeepsTheGaps) {
    const Trait marked = make_indicator({"tissue", {0, 1, missing, 2}, {"gut", "liver", "skin"}}, 1);
    EXPECT_EQ(marked.name, "tissue: liver");
    EXPECT_FALSE(marked.is_text());
    EXPECT_THAT(marked.values, testing::ElementsAre(0, 1, testing::IsNan(), 0));
}

TEST(Levels, AKeywordIsOnATenthOfTheKnownSamples) {
    Trait trait{"tissue", std::vector<double>(71, 0), {"gut", "liver"}};
    std::fill_n(trait.values.begin(), 7, 1);
    EXPECT_FALSE(is_keyword(trait, 1));
    trait.values.back() = missing;
    EXPECT_TRUE(is_keyword(trait, 1));
}

TEST(Levels, TimePointsAndClusterNumbersAreFewValuedAndMeasurementsAreNot) {
    const auto is_few = [](std::size_t count, auto get_value) {
        Trait trait{"x", {}};
        for (std::size_t i = 0; i < count; ++i) trait.values.push_back(static_cast<double>(get_value(i)));
        return is_few_valued(trait);
    };
    EXPECT_TRUE(is_few(12, [](auto i) { return 15 << (i / 2); }));
    EXPECT_TRUE(is_few(48, [](auto i) { return 2 * (i / 2); }));
    EXPECT_TRUE(is_few(3000, [](auto i) { return i == 0 ? 99 : i % 30; }));
    EXPECT_FALSE(is_few(12, [](auto i) { return i % 2; }));
    EXPECT_FALSE(is_few(12, [](auto i) { return i % 10; }));
    EXPECT_FALSE(is_few(60, [](auto i) { return (i / 3) * (i / 3); }));
}

}  // namespace
}  // namespace gclust::test

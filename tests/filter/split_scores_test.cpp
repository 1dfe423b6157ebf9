#include "gclust/filter/split_scores.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust::test {
namespace {

/// The cost of a group around its best centre, by trying them all.
double compute_group_cost(const std::vector<double>& group, Split split) {
    std::vector<double> centres = group;
    double mean = 0, best = INFINITY;
    for (double value : group) mean += value / static_cast<double>(group.size());
    if (split == Split::kmeans) centres = {mean};
    for (double centre : centres) {
        double cost = 0;
        for (double value : group) cost += std::pow(std::abs(value - centre), split == Split::kmeans ? 2 : 1);
        best = std::min(best, cost);
    }
    return best;
}

TEST(SplitScores, IsAsGoodAsAnyDivision) {
    for (std::uint64_t seed = 0; seed < 30; ++seed) {
        Random random(seed);
        std::vector<double> scores{0, 9};
        while (scores.size() < 3 + seed % 6) scores.push_back(std::round(3 * std::exp(random.draw_normal())));
        for (Split split : {Split::kmeans, Split::pam}) {
            const auto compute_split_cost = [&](auto is_high) {
                std::vector<double> groups[2];
                for (std::size_t i = 0; i < scores.size(); ++i) groups[is_high(i) ? 1 : 0].push_back(scores[i]);
                return compute_group_cost(groups[0], split) + compute_group_cost(groups[1], split);
            };
            const double least = split_scores(scores, split),
                         found = compute_split_cost([&](std::size_t i) { return scores[i] >= least; });
            for (unsigned bits = 1; bits + 1 < 1U << scores.size(); ++bits) {
                ASSERT_LE(found, compute_split_cost([&](std::size_t i) { return (bits >> i & 1) != 0; }) + 1e-9);
            }
        }
    }
}

TEST(SplitScores, KeepsEqualScoresAndPassesOverMissingOnes) {
    EXPECT_EQ(split_scores(std::vector{2.0, missing, 2.0}), 2);
    EXPECT_THAT(select_top_scores(std::vector{1.0, missing, 1.0, 5.0}, {"c", "a", "b", "d"}, 2),
                testing::ElementsAre(false, false, true, true));
}

}  // namespace
}  // namespace gclust::test

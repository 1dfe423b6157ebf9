#include "gclust/annotate/keyword_score.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"

namespace gclust {
namespace {

/// By the definition, with each r over the samples that both have.
double compute_reference_score(const Matrix& values, const std::vector<double>& marks) {
    double total = 0, genes = 0;
    for (std::size_t gene = 0; gene < values.get_row_count(); ++gene) {
        double n = 0, x = 0, y = 0, xx = 0, xy = 0;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            const double value = values(gene, i);
            if (std::isnan(value + marks[i])) continue;
            n += 1, x += value, y += marks[i], xx += value * value, xy += value * marks[i];
        }
        if (std::abs(y) == n) continue;
        total += std::abs(n * xy - x * y) / std::sqrt((n * xx - x * x) * (n * n - y * y));
        genes += 1;
    }
    return total / genes;
}

TEST(KeywordScore, MatchesTheDefinitionAndTheExactPWithGaps) {
    Random random(3);
    const Trait trait{"t", {1, 1, 1, -1, -1, -1, -1, -1, -1, -1, -1, missing}};
    Table table{{}, {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"}, Matrix(70, 12)};
    for (std::size_t gene = 0; gene < 70; ++gene) {
        table.genes.push_back(std::to_string(gene));
        for (std::size_t i = 0; i < 12; ++i) {
            table.values(gene, i) =
                gene < 40 && random.draw_below(10) == 0 ? missing : random.draw_normal() + (i < 3 ? 3 : 0);
        }
    }
    const KeywordScores found = score_keywords(make_profiles(table), {std::vector<Index>(70, 1)},
                                               {{&trait, 1}, {&trait, -1}}, {.permutations = 100000});

    const double score = compute_reference_score(table.values, trait.values);
    EXPECT_NEAR(found.score(0, 0), score, 1e-6);
    // Only the true one of the 165 ways to mark three samples scores as high; 20 hits estimate that within a factor 2.
    EXPECT_NEAR(std::log2(found.p(0, 0) * 165), 0, 1);
    EXPECT_EQ(found.score(0, 1), found.score(0, 0));
    EXPECT_EQ(found.p(0, 1), found.p(0, 0));
}

}  // namespace
}  // namespace gclust

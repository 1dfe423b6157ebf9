#include "gclust/filter/score_genes.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/parallel.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

constexpr Criterion criteria[] = {Criterion::var, Criterion::sumcov, Criterion::sumcor, Criterion::varcov,
                                  Criterion::varcor};

void expect_scores(const std::string& input, const std::string& scores) {
    const Table table = read_source_table(input), expected = read_source_table(scores);
    const Profiles profiles = make_profiles(table);
    for_each_simd_target([&] {
        for (std::size_t column = 0; column < 5; ++column) {
            const std::vector<double> found = score_genes(profiles, {criteria[column]});
            for (std::size_t row = 0; row < expected.genes.size(); ++row) {
                const auto gene = std::ranges::find(table.genes, expected.genes[row]) - table.genes.begin();
                EXPECT_NEAR(found[gene] / expected.values(row, column), 1, 1e-5) << expected.samples[column];
            }
        }
    });
}

TEST(ScoreGenes, EqualsROnGolub) { expect_scores("data/golub.tsv", "tests/expected/golub_scores.tsv"); }
TEST(ScoreGenes, EqualsRWithGaps) { expect_scores("tests/expected/gappy.tsv", "tests/expected/gappy_scores.tsv"); }

TEST(ScoreGenes, GivesTheSameBitsForAnyThreadCount) {
    const Profiles profiles = make_profiles(make_noise_table(900, 10));
    for (Criterion criterion : criteria) {
        std::vector<double> one, five;
        run_with_threads(1, [&] { one = score_genes(profiles, {criterion}); });
        run_with_threads(5, [&] { five = score_genes(profiles, {criterion}); });
        EXPECT_EQ(one, five);
    }
}

TEST(ScoreGenes, ACovarianceMatrixStandsInForTheTable) {
    Table table = make_block_table({10}, 0.5, 10, 15);
    for (double& value : table.values.values()) value *= 1e-30;
    const Profiles profiles = make_profiles(table);
    Table square{table.genes, table.genes, Matrix(20, 20)};
    for (std::size_t a = 0; a < 20; ++a) {
        for (std::size_t b = 0; b < 20; ++b)
            square.values(a, b) =
                compute_reference_correlation(table, a, b) * profiles.deviation[a] * profiles.deviation[b];
    }
    for (Criterion criterion : criteria) {
        const std::vector<double> given = score_similarity(square, {criterion}),
                                  own = score_genes(profiles, {criterion});
        for (std::size_t gene = 0; gene < 20; ++gene) EXPECT_NEAR(given[gene] / own[gene], 1, 1e-5);
    }
}

TEST(ScoreGenes, NullScoresRiseAroundTheExpectedVariance) {
    const std::vector<double> scores = compute_mean_null_scores(101, 200, {Criterion::var}, 1);
    EXPECT_TRUE(std::ranges::is_sorted(scores));
    EXPECT_NEAR(scores[50], 1, 0.02);
}

}  // namespace
}  // namespace gclust::test

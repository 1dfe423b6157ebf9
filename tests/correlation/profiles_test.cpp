#include "gclust/correlation/profiles.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "gclust/core/error.hpp"
#include "gclust/correlation/tile_source.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Profiles, ExcludesFlatAndMostlyMissingGenesOnly) {
    Table table = make_noise_table(4, 16);
    for (std::size_t sample = 0; sample < 16; ++sample) {
        table.values(0, sample) = 0.1;
        if (sample >= 7) table.values(1, sample) = missing;
        table.values(2, sample) = sample == 3 ? 1 : 0;
        if (sample >= 8) table.values(3, sample) = missing;
    }
    const Profiles profiles = make_profiles(table);
    EXPECT_THAT(profiles.exclusion,
                testing::ElementsAre(Exclusion::flat, Exclusion::too_few_values, Exclusion::none, Exclusion::none));
    EXPECT_THAT(profiles.usable, testing::ElementsAre(2, 3));
    EXPECT_DOUBLE_EQ(profiles.deviation[2], 0.25);
}

TEST(Profiles, DoesNotCountAnEmptySample) {
    Table table = make_noise_table(5, 7);
    for (std::size_t gene = 0; gene < 5; ++gene) table.values(gene, 2) = missing;
    EXPECT_THAT(make_profiles(table).samples, testing::ElementsAre(0, 1, 3, 4, 5, 6));
    EXPECT_EQ(make_profiles(table).get_min_shared_samples(), 3U);
}

TEST(Profiles, PearsonStandsInForBicorWhereMostValuesAreEqual) {
    Table table = make_noise_table(3, 20);
    std::fill_n(table.values.get_row(1).begin(), 15, 0);
    const Profiles robust = make_profiles(table, Method::bicor), plain = make_profiles(table);
    EXPECT_EQ(robust.bicor_fallbacks, 1U);
    EXPECT_TRUE(
        std::ranges::equal(to_matrix(robust.get_vectors()).get_row(1), to_matrix(plain.get_vectors()).get_row(1)));
    EXPECT_FALSE(
        std::ranges::equal(to_matrix(robust.get_vectors()).get_row(0), to_matrix(plain.get_vectors()).get_row(0)));
}

TEST(Profiles, OutliveTheirTable) {
    Table table = make_noise_table(2, 9);
    const double r = compute_reference_correlation(table, 0, 1);
    const auto source = correlation_source(make_profiles(table), Method::pearson);
    table = make_noise_table(2, 9, 2);
    EXPECT_NEAR(source->compute_exact(0, 1), r, 1e-14);
}

TEST(Profiles, RankMoreSamplesThanTwoBytesHold) {
    constexpr std::size_t samples = 40000;
    Table table{{"a", "b"}, std::vector<std::string>(samples), Matrix(2, samples)};
    for (std::size_t i = 0; i < samples; ++i) {
        table.values(0, i) = static_cast<double>(i);
        table.values(1, i) = static_cast<double>((i + 9000) % samples);
    }
    EXPECT_NEAR(correlation_source(table, Method::spearman)->compute_exact(0, 1),
                compute_reference_correlation(table, 0, 1), 1e-12);
}

TEST(Profiles, RefuseAnInfiniteValue) {
    Table table = make_noise_table(3, 9);
    table.values(1, 4) = -std::numeric_limits<double>::infinity();
    EXPECT_THAT([&] { make_profiles(table); }, testing::ThrowsMessage<DataError>(testing::HasSubstr(table.genes[1])));
}

}  // namespace
}  // namespace gclust::test

#include "annotate/sample_components.hpp"

#include <gmock/gmock.h>

#include "core/parallel.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

SampleComponents find_first_two_components(const Table& table) {
    const Profiles profiles = make_profiles(table);
    return find_sample_components(profiles, profiles.usable, 2);
}

TEST(SampleComponents, EqualRsPrcomp) {
    const SampleComponents found = find_first_two_components(read_source_table("tests/expected/tree_expression.tsv"));
    const Matrix expected = read_source_table("tests/expected/tree_components.tsv").values;
    for (std::size_t row : {0, 1}) {
        for (std::size_t sample = 0; sample < 16; ++sample)
            EXPECT_NEAR(found.scores(row, sample), expected(row, sample), 1e-4);
        EXPECT_NEAR(found.variance_explained[row], expected(row, 16), 1e-8);
    }
}

TEST(SampleComponents, AreTheSameForAnyOrderAndThreadCount) {
    const Table table = add_missing_values(make_block_table({300, 200}, 0.5, 200, 15), 0.05);
    SampleComponents one, three;
    run_with_threads(1, [&] { one = find_first_two_components(table); });
    run_with_threads(3, [&] { three = find_first_two_components(shuffle_table(table)); });
    EXPECT_TRUE(std::ranges::equal(one.scores.values(), three.scores.values()));
}

TEST(SampleComponents, OneGeneHasOnlyOne) {
    EXPECT_THAT(find_first_two_components(make_noise_table(1, 8)).variance_explained,
                testing::ElementsAre(testing::DoubleNear(1, 1e-9), 0));
}

}  // namespace
}  // namespace gclust::test

#include "prepare/survey.hpp"

#include "io/reading.hpp"

namespace gclust::test {
namespace {

TEST(Survey, CountsGapsAndNamesEmptySamples) {
    const MissingValues some = find_missing_values(read_table(get_form_path("missing.tsv")).table);
    EXPECT_EQ(some.entry_count, 8U);
    EXPECT_TRUE(some.empty_samples.empty());
    EXPECT_THAT(find_missing_values(read_table(get_form_path("edge/all_missing_sample.tsv")).table).empty_samples,
                ElementsAre("failed_run"));
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include "gclust/analysis/curvature.hpp"
#include "gclust/analysis/eigengenes.hpp"
#include "gclust/analysis/mmc.hpp"
#include "gclust/analysis/modules.hpp"
#include "gclust/analysis/traits.hpp"
#include "gclust/analysis/weigh_modules.hpp"
#include "gclust/core/error.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using namespace analysis;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(Analysis, RefusesAnOptionOutOfRangeByItsName) {
    const Table table = make_noise_table(20, 10);
    EXPECT_THAT([&] { modules(table, {.min_size = 2}); },
                ThrowsMessage<UsageError>(HasSubstr("‹min-size› must be in [3")));
    EXPECT_THAT([&] { mmc(table, {.sigma = missing}); }, ThrowsMessage<UsageError>(HasSubstr("‹sigma›")));
    EXPECT_THAT([&] { mmc(table, {.sigma = 0.1, .beta = 6}); }, ThrowsMessage<UsageError>(HasSubstr("excludes")));
    EXPECT_THAT([&] { curvature(table, {.tcor = 1.5}); }, ThrowsMessage<UsageError>(HasSubstr("‹tcor›")));
}

TEST(Analysis, RefusesWhatAReaderWouldHave) {
    Table table = make_noise_table(20, 10);
    EXPECT_THROW(mmc(table, {.clustering = {.input = {.is_similarity = true}}}), DataError);
    EXPECT_THROW(modules(Table{}), DataError);
    EXPECT_THROW(traits(mmc(table), {{{"short", {1, 2, 3}}}, {}}), UsageError);
    table.genes.pop_back();
    EXPECT_THROW(modules(table), DataError);
}

TEST(Analysis, AResultHasTheHubsAndEvidenceThatItsModulesGetWhenJoinedAfresh) {
    const Table table = make_block_table({30, 15, 8}, 0.7, 100, 30);
    for (const Clustering& result : std::vector<Clustering>{modules(table), mmc(table), curvature(table)}) {
        ASSERT_GE(result.members.size(), 4);
        EXPECT_EQ(result.modules.genes, table.genes);
        const JoinedModules joined = join_expression(result.modules, shuffle_table(table));
        const auto members = eigengenes(joined).members;
        const auto verdicts = test_module_significance(joined).verdicts;
        for (Index module = 1; module < members.size(); ++module) {
            EXPECT_EQ(members[module], result.members[module]);
            EXPECT_THAT(verdicts[module].evidence,
                        testing::NanSensitiveDoubleEq(result.weighing.verdicts[module].evidence));
        }
    }
}

}  // namespace
}  // namespace gclust::test

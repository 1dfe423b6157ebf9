#include "gclust/annotate/module_view.hpp"

#include <gmock/gmock.h>

#include "support/figures.hpp"

namespace gclust::test {
namespace {

TEST(ModuleView, RowsGoFromTheHubToTheGenesThatRunAgainstIt) {
    const PlantedView planted({9}, 2);
    const std::vector<Index> rows = planted.view.get_heatmap_rows(1);
    ASSERT_EQ(rows.size(), 9);
    EXPECT_EQ(rows.front(), 0);
    EXPECT_THAT(std::vector(rows.end() - 2, rows.end()), testing::UnorderedElementsAre(3, 7));
}

TEST(ModuleView, AMethodsOwnCentralityNamesTheHub) {
    PlantedView planted({3});
    planted.modules.centrality = {0.1, 0.2, 0.9};
    EXPECT_THAT(view_modules(planted.modules, *planted.source, &planted.expression).members[1],
                testing::ElementsAre(2, 1, 0));
}

TEST(ModuleView, ANumberedModuleKeepsItsNumberInAPartOfTheTable) {
    PlantedView part({2, 2});
    part.modules.module_names = {"0", "3", "5"};
    const ModuleView view = view_modules(part.modules, *part.source, &part.expression);
    EXPECT_THAT(view.numbers, testing::ElementsAre(0, 3, 5));
}

TEST(ModuleView, WithoutSamplesMembershipIsTheMeanSimilarityWithItsSign) {
    const PlantedView planted({4});
    const ModuleView view = view_modules(planted.modules, *planted.source, nullptr);
    const TileSource& source = *planted.source;
    EXPECT_NEAR(view.membership[3],
                (source.compute_exact(3, 0) + source.compute_exact(3, 1) + source.compute_exact(3, 2)) / 3, 1e-5);
}

}  // namespace
}  // namespace gclust::test

#include "plot/cohort_figures.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/figures.hpp"

namespace gclust::test {
namespace {

PreservationTable make_preservation_table(std::size_t modules, std::size_t cohorts) {
    const PlantedView planted(std::vector<std::size_t>(modules, 4));
    const Profiles& profiles = *planted.source->get_profiles();
    const CohortPreservation cohort{"the livers of older males", profiles, 0,
                                    measure_preservation(profiles, profiles, planted.modules.partition)};
    return {planted.view.names, "females", profiles, std::vector(cohorts, cohort)};
}

TEST(CohortFigures, AreLegibleAtTheSizesOfJournals) {
    for (std::size_t modules : {2, 70}) {
        for (std::size_t cohorts : {1, 2, 5}) {
            SCOPED_TRACE(fmt::format("{} modules in {} cohorts", modules, cohorts));
            const PreservationTable table = make_preservation_table(modules, cohorts);
            expect_legible([&](const FigureStyle& style) { return plot_preservation(table, style); });
            expect_legible([&](const FigureStyle& style) { return plot_side_by_side(table, 1, style); });
        }
    }
}

TEST(CohortFigures, SayHowManyModulesHaveRoom) {
    const PreservationTable table = make_preservation_table(70, 1);
    EXPECT_THAT(plot_preservation(table).caption, testing::HasSubstr("The 60 of 70 modules"));
    EXPECT_THAT(plot_preservation(table, {.height = 300}).caption, testing::Not(testing::HasSubstr("of 70")));
}

TEST(CohortFigures, LostModulesComeFirstEvenWithoutAKeptFraction) {
    PreservationTable table = make_preservation_table(70, 2);
    for (CohortPreservation& cohort : table.cohorts) {
        for (Preservation& result : cohort.modules)
            result = {.kept = 1, .classification = PreservationClass::preserved};
        cohort.modules[0] = cohort.modules[5] = {};
    }
    table.cohorts[0].modules[9] = {.kept = -0.2, .classification = PreservationClass::weak};
    table.cohorts[0].modules[70] = {.kept = 0.1, .classification = PreservationClass::lost};
    table.cohorts[1].modules[69] = {.classification = PreservationClass::lost};
    EXPECT_THAT(find_least_preserved_modules(table, 4), testing::ElementsAre(70, 69, 9, 1));
    EXPECT_EQ(find_least_preserved_modules(table, 100).size(), 69);
    for (Preservation& result : std::span(table.cohorts[1].modules).subspan(6))
        result.classification = PreservationClass::lost;
    EXPECT_THAT(plot_preservation(table).caption, testing::HasSubstr("The 65 of 70 modules"));
}

}  // namespace
}  // namespace gclust::test

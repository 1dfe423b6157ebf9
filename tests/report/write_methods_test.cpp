#include "report/write_methods.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "gclust/analysis/weigh_modules.hpp"
#include "support/figures.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

template <class Result>
Methods make_methods(const Result& result) {
    return write_methods(result.make_view(), {.verdicts = result.weighing.verdicts,
                                              .version = "9.9",
                                              .correlations = &result.correlations,
                                              .search = &result});
}

TEST(WriteMethods, GivesTheOptionsThatModulesRanWith) {
    const PlantedView planted({10, 10}, 20);
    analysis::ModulesRequest request;
    const Methods plain = make_methods(analysis::modules(planted.expression, request));
    EXPECT_THAT(plain.paragraph,
                AllOf(HasSubstr("among 40 genes"), HasSubstr("gclust 9.9."), HasSubstr("as given"),
                      HasSubstr("Pearson"), HasSubstr("allowed in one module"), HasSubstr("gave 2 modules")));
    EXPECT_THAT(plain.paragraph,
                Not(AnyOf(HasSubstr("regressed"), HasSubstr("Stability"), HasSubstr("gene set"), HasSubstr("traits"))));
    EXPECT_THAT(plain.references, ElementsAre(StartsWith("Langfelder P, Horvath S (2007)")));

    Trait batch{"batch", {}, {"a", "b"}};
    for (std::size_t sample = 0; sample < planted.table.samples.size(); ++sample) batch.values.push_back(sample % 2);
    request = {{{Method::kendall}, {batch}, true, 2, 7}, 5, 3};
    // The search takes ranks for Kendall's tau, and the paragraph says what was done.
    EXPECT_THAT(make_methods(analysis::modules(planted.expression, request)).paragraph,
                AllOf(HasSubstr("Spearman"), HasSubstr("batch were regressed"), HasSubstr("kept apart"),
                      HasSubstr("resolution 3, at least 5 genes"), HasSubstr("in 2 reruns"), HasSubstr("seed 7")));
}

TEST(WriteMethods, SaysWhetherSigmaWasChosen) {
    const PlantedView planted({10, 10});
    analysis::MmcRequest request;
    const analysis::MmcResult result = analysis::mmc(planted.expression, request);
    EXPECT_THAT(make_methods(result).paragraph,
                AllOf(HasSubstr(fmt::format("σ = {:.3g}, chosen", result.found.sigma)), HasSubstr("multilevel")));
    request = {.search = Search::paper, .beta = 6, .overlap = true};
    const Methods given = make_methods(analysis::mmc(planted.expression, request));
    EXPECT_THAT(given.paragraph, AllOf(HasSubstr("β = 6, fixed"), HasSubstr("published"), HasSubstr("overlap")));
    EXPECT_THAT(given.references, ElementsAre(StartsWith("Langfelder"), StartsWith("Stone"), StartsWith("Zhang")));
}

TEST(WriteMethods, SaysWhereKendallsTauWasUsed) {
    const PlantedView planted({10, 10});
    EXPECT_THAT(make_methods(analysis::mmc(planted.expression, {{{Method::kendall}}})).paragraph,
                AllOf(HasSubstr("compared by Kendall's tau-b"), HasSubstr("tests of modules used each gene's ranks")));
}

TEST(WriteMethods, NamesTheTestsOfTraitsThatRan) {
    const PlantedView planted({10, 10});
    Trait group{"group", {}, {"a", "b", "c"}}, donor{"donor", {}, {"1", "2", "3", "4"}}, age{"age", {}};
    Trait event{"event", {}}, survival{"time", {}};
    for (std::size_t sample = 0; sample < planted.table.samples.size(); ++sample) {
        group.values.push_back(static_cast<double>(sample % 3));
        donor.values.push_back(static_cast<double>(sample % 4));
        age.values.push_back(static_cast<double>(sample * 7 % 11));
        survival.values.push_back(static_cast<double>(1 + sample * 5 % 13));
        event.values.push_back(sample % 5 == 0 ? 0 : 1);
    }
    const auto write_paragraph = [&](const SampleSheet& sheet) {
        return write_methods(planted.view, {.verdicts = {{}, {7}, {7}}, .sheet = &sheet},
                             test_traits(planted.view.eigengenes.values, sheet))
            .paragraph;
    };
    EXPECT_THAT(write_paragraph({{group}, {}}),
                AllOf(HasSubstr("F tests"), Not(AnyOf(HasSubstr("Simes"), HasSubstr("Cox"), HasSubstr("contrasted"),
                                                      HasSubstr("Interactions"), HasSubstr("broad")))));
    EXPECT_THAT(write_paragraph({.traits = {group}, .covariates = {}, .unit = donor}),
                HasSubstr("for group combined those of the levels by Simes' test"));
    survival.kind = TraitKind::survival;
    survival.parts = {event};
    EXPECT_THAT(write_paragraph({{survival}, {}}),
                AllOf(HasSubstr("Survival (time) was tested by Cox"), Not(HasSubstr("F tests"))));
    const Trait interaction{
        .name = "group:age", .values = age.values, .kind = TraitKind::interaction, .parts = {group, age}};
    group.reference = 0;
    EXPECT_THAT(write_paragraph({{group, interaction}, {}}),
                AllOf(HasSubstr("Each level of group was contrasted"), HasSubstr("Interactions (group:age)")));
}

TEST(WriteMethods, SaysThatBroadModulesHaveAnotherNull) {
    const PlantedView planted({10, 10});
    EXPECT_THAT(write_methods(planted.view, {.verdicts = {{}, {7}, {.evidence = 7, .is_broad = true}}}).paragraph,
                HasSubstr("For the 1 broad module, that test took the samples as independent"));
}

TEST(WriteMethods, ClaimsNoSearchForModulesFromElsewhere) {
    const PlantedView planted({10, 10}, 20);
    const SampleSheet sheet{{{"age", {}}}, {{"sex", {}}, {"batch", {}}}};
    analysis::Correlations data;
    data.findings.scale = {Values::counts, {0.5}, {3, 4}};
    data.method = Method::bicor;
    const Methods methods =
        write_methods(planted.view, {.verdicts = {{}, {-2}, {7}}, .sheet = &sheet, .correlations = &data},
                      {{{1, 0, {}, {.log_p = -1}}}, {}});
    EXPECT_THAT(methods.paragraph,
                AllOf(StartsWith("[Say here how the modules were found.] The 2 modules of 20 genes"),
                      HasSubstr("Counts were log2-transformed and normalised for library size"),
                      HasSubstr("2 genes as hardly expressed"), HasSubstr("1 of 2 did"),
                      HasSubstr("adjusted for sex and batch"), Not(AnyOf(HasSubstr("sought"), HasSubstr("mixture")))));
    EXPECT_EQ(methods.references.size(), 3);
    EXPECT_THAT(write_methods(planted.view, {.verdicts = {{}, {-2}, {7}}}).paragraph,
                Not(AnyOf(HasSubstr("Pearson"), HasSubstr("as given"))));
}

}  // namespace
}  // namespace gclust::test

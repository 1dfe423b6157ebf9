#include "plot/design_figures.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "annotate/derived_traits.hpp"
#include "annotate/kaplan_meier.hpp"
#include "annotate/levels.hpp"
#include "gclust/annotate/module_tree.hpp"
#include "plot/module_colours.hpp"
#include "support/figures.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

/// Two strains at four times, in triplicate, with a survival time for each of the 24 samples.
SampleSheet make_time_course_sheet() {
    Trait replicate{"replicate", {}, {"r1", "r2", "r3"}}, strain{"strain", {}, {"wild type", "mutant"}};
    Trait minute{"minute", {}}, days{"days", {}}, dead{"dead", {}};
    for (int sample = 0; sample < 24; ++sample) {
        replicate.values.push_back(sample % 3);
        strain.values.push_back(sample < 12 ? 0 : 1);
        minute.values.push_back(15 << (sample / 3 % 4));
        days.values.push_back(100 * (sample * 7 % 24));
        dead.values.push_back(sample % 4 == 0 ? 0 : 1);
    }
    Trait groups = convert_numbers_to_labels(minute);
    groups.kind = TraitKind::groups;
    return {{replicate, strain, minute, groups, make_survival(days, dead)}, {}};
}

TEST(ProfilesFigure, ATimeCourseHasALineForEachStrainAndADotForEachSample) {
    const PlantedView planted({5, 5});
    const SampleSheet sheet = make_time_course_sheet();
    Matrix scores = planted.view.eigengenes.values;
    for (std::size_t sample = 0; sample < 24; ++sample)
        scores(0, sample) += sheet.traits[2].values[sample] == 30 ? 5 : 0;
    const TraitTests tests = test_traits(scores, sheet);
    const ProfileDesign design = choose_profile_design(sheet, tests).value_or(ProfileDesign());
    const Figure figure = plot_profiles(planted.view, sheet, tests, design);
    EXPECT_THAT(figure.caption, HasSubstr("by minute and strain"));
    EXPECT_EQ(get_shapes<Dot>(figure).size(), 2 * 24);
    std::vector<Line> lines = get_shapes<Line>(figure);
    std::erase_if(lines, [](const Line& line) { return line.points.size() != 4; });
    ASSERT_EQ(lines.size(), 2 * 2);
    const std::vector<Point>& points = lines[0].points;
    EXPECT_NEAR((points[3].x - points[2].x) / (points[1].x - points[0].x), 4, 1e-9);
}

TEST(DesignFigures, AreLegibleAtEachSize) {
    const PlantedView planted(std::vector<std::size_t>(14, 3));
    const SampleSheet sheet = make_time_course_sheet();
    const TraitTests tests = test_traits(planted.view.eigengenes.values, sheet);
    for (const ProfileDesign& design :
         {ProfileDesign{sheet.traits[3], sheet.traits[1], 3}, ProfileDesign{sheet.traits[1], sheet.traits[0], 1}})
        expect_legible(
            [&](const FigureStyle& style) { return plot_profiles(planted.view, sheet, tests, design, {style}); });
    expect_legible([&](const FigureStyle& style) { return plot_survival(planted.view, sheet, tests, 4, {style}); });
    expect_legible([&](const FigureStyle& style) {
        return plot_traits(planted.view, sheet, tests, {.style = style, .shows_q = true});
    });
    EXPECT_THAT(get_figure_text(plot_survival(planted.view, sheet, tests, 4)),
                AllOf(HasSubstr("\nAt risk\n"), HasSubstr("\n12\n"), HasSubstr("\ndays\n")));
}

TEST(TraitsFigure, PrintsQOnRequest) {
    const PlantedView planted({5});
    const SampleSheet sheet{{make_time_course_sheet().traits[2]}, {}};
    TraitTests tests = test_traits(planted.view.eigengenes.values, sheet);
    tests.rows.at(0).log_q = std::log(6e-24);
    EXPECT_THAT(get_figure_text(plot_traits(planted.view, sheet, tests, {.shows_q = true})), HasSubstr("\n6e-24\n"));
    EXPECT_THAT(get_figure_text(plot_traits(planted.view, sheet, tests)), testing::Not(HasSubstr("6e-24")));
}

TEST(KaplanMeier, ASubjectCensoredAtAnEventIsStillAtRisk) {
    const auto curve = estimate_survival_curve({{5, true}, {2, false}, {2, true}, {1, true}, {5, true}, {9, false}});
    ASSERT_EQ(curve.size(), 4);
    EXPECT_DOUBLE_EQ(curve[1].survival, 5.0 / 6 * 4 / 5);
    EXPECT_DOUBLE_EQ(curve[3].survival, 5.0 / 6 * 4 / 5 / 3);
    EXPECT_TRUE(curve[1].has_censoring && !curve[2].has_censoring);
    EXPECT_EQ(count_at_risk(curve, 2), 5);
    EXPECT_EQ(count_at_risk(curve, 2.5), 3);
    EXPECT_EQ(count_at_risk(curve, 10), 0);
}

TEST(ModuleColours, NeighboursInTheTreeOrInAFigureDiffer) {
    const PlantedView planted(std::vector<std::size_t>(100, 2));
    const std::vector<Index> order = order_modules_by_tree(planted.view);
    const auto count_shared = [&](const ModuleView& view) {
        return std::ranges::count_if(make_index_range(order.size()), [&](Index i) {
            return get_module_colour(view, order[i]) == get_module_colour(view, order[(i + 1) % order.size()]);
        });
    };
    const ModuleView view = separate_module_colours(planted.view, false);
    EXPECT_GT(count_shared(planted.view), 0);
    EXPECT_EQ(count_shared(view), 0);
    for (Index module = 1; module <= category_count; ++module)
        EXPECT_EQ(get_module_colour(view, module), get_category_colour(module - 1));
    EXPECT_THAT(get_adjacent_colours(planted.view, std::vector<Index>{13, 1, 2}),
                testing::ElementsAre(get_category_colour(1), get_category_colour(0), get_category_colour(1)));
}

}  // namespace
}  // namespace gclust::test

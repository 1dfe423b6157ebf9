#include "plot/stage_figures.hpp"

#include <gmock/gmock.h>

#include "core/resample.hpp"
#include "support/figures.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

TEST(FilterFigure, CountsTheGenesAboveEachHeightAndAboveTheCut) {
    const std::vector<double> scores{100, 1, missing, 55, 2, 95}, null{1, 2, 3, 4, 5};
    const Figure figure = plot_filter_scores({"sumcov", scores, null, 55});
    // At 0, 10, ... 100.
    EXPECT_THAT(get_figure_text(figure), HasSubstr("\n5\n3\n3\n3\n3\n3\n2\n2\n2\n2\n1\nGenes at or above"));
    EXPECT_THAT(get_figure_text(figure),
                AllOf(HasSubstr("3 genes passed\n2 did not\ncut at 55\n"), HasSubstr("sumcov")));
    expect_legible([&](const FigureStyle& style) { return plot_filter_scores({"sumcov", scores, null, 55}, style); });
}

TEST(FilterFigure, CopesWithEqualTinyAndHugeScores) {
    for (double score : {0.0, 1e-60, 1.0, 1e18}) {
        const std::vector scores(4, score);
        const Figure figure = plot_filter_scores({"var", scores, {}, score});
        EXPECT_THAT(get_figure_text(figure), AllOf(HasSubstr("4 genes passed"), HasSubstr("\nRank\n")));
        EXPECT_THAT(find_overlapping_texts(figure), IsEmpty());
        EXPECT_LT(figure.get_bounds().height, 300);
    }
}

TEST(ModularityFigure, MarksTheChoiceOnTheCurve) {
    MmcModules found;
    found.partition = {{1, 1, 2}};
    found.sigma = 0.2;
    found.modularity = 0.7;
    found.curve = {{0.05, 0.3}, {0.2, 0.7}, {0.8, 0.1}};
    const Figure figure = plot_modularity_curve(found);
    const std::vector<Dot> dots = get_shapes<Dot>(figure);
    EXPECT_NEAR(dots[1].at.x, (dots[0].at.x + dots[2].at.x) / 2, 1e-9);  // the axis is logarithmic
    EXPECT_EQ(dots[3].at.y, dots[1].at.y);
    EXPECT_THAT(get_figure_text(figure), HasSubstr("σ = 0.2, Q = 0.7000, 2 modules"));
    EXPECT_THAT(get_figure_text(plot_modularity_curve(found, Kernel::power)), HasSubstr("β = 25,"));

    expect_legible([&](const FigureStyle& style) { return plot_modularity_curve(found, Kernel::gaussian, style); });

    found.curve.clear();  // sigma was given
    EXPECT_THAT(find_overlapping_texts(plot_modularity_curve(found)), IsEmpty());
}

Figure make_curvature_figure(const PlantedView& planted, const FigureStyle& style = {}) {
    const Table shuffled = shuffle_each_gene(planted.table, 1);
    const SignificanceTest test(*planted.source->get_profiles());
    return plot_curvature(
        cluster_by_curvature(*planted.source, correlation_source(shuffled).get(), &test, {{}, true, true}), style);
}

TEST(CurvatureFigure, ShowsTheDataTheNullAndTheSweep) {
    const Figure figure = make_curvature_figure(PlantedView({10, 10}));
    EXPECT_THAT(get_figure_text(figure), AllOf(HasSubstr("data: 20 genes above 0"),
                                               HasSubstr("shuffled: 0 genes above 0"), HasSubstr("used: 2 clusters")));
    expect_legible([](const FigureStyle& style) { return make_curvature_figure(PlantedView({10, 10}), style); });
}

TEST(CurvatureFigure, SaysWhenNothingStandsOut) {
    EXPECT_THAT(make_curvature_figure(PlantedView({}, 200)).caption, HasSubstr("No Tcor stands out"));
}

}  // namespace
}  // namespace gclust::test

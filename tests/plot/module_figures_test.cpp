#include "gclust/plot/module_figures.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "gclust/annotate/module_tree.hpp"
#include "gclust/annotate/network.hpp"
#include "gclust/core/error.hpp"
#include "support/figures.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// `count` traits of noise, then the first gene itself, and then whether that gene is high.
SampleSheet make_sheet(const Table& table, std::size_t count, const std::string& stem = "t") {
    SampleSheet sheet;
    Random random(2);
    while (sheet.traits.size() < count) {
        Trait& trait = sheet.traits.emplace_back(Trait{stem + std::to_string(sheet.traits.size()), {}});
        while (trait.values.size() < table.samples.size()) trait.values.push_back(random.draw_normal());
    }
    Trait dose{"dose", {table.values.get_row(0).begin(), table.values.get_row(0).end()}},
        state{"state", {}, {"high", "low"}};
    for (double value : dose.values) state.values.push_back(value > 0 ? 0 : 1);
    sheet.traits.insert(sheet.traits.end(), {dose, state});
    return sheet;
}

TraitTests test_all_modules(const ModuleView& view, const SampleSheet& sheet) {
    return test_traits(*view.source.get_profiles(), view.modules.partition, view.eigengenes, sheet,
                       {.permutations = 0});
}

/// A set for each module that holds it whole, and one that holds all genes.
MatchedSets make_sets(const ModuleTable& modules, const std::string& stem = "set ") {
    GeneSets sets;
    for (const std::vector<Index>& members : modules.partition.get_members()) {
        GeneSet& set = sets.sets.emplace_back(GeneSet{fmt::format("{}{:03}", stem, sets.sets.size()), "", {}});
        for (const std::string& gene : sets.sets.size() == 1 ? modules.genes : gather_elements(modules.genes, members))
            set.members.append(gene);
    }
    return match_sets(sets, modules.genes);
}

/// The words of the texts that `is_included` picks, from the top of the page down.
std::vector<std::string> list_texts_from_top(const Figure& figure,
                                             const std::function<bool(const Text&)>& is_included) {
    std::vector<Text> texts = get_shapes<Text>(figure);
    std::erase_if(texts, std::not_fn(is_included));
    std::ranges::stable_sort(texts, {}, [](const Text& text) { return text.at.y; });
    std::vector<std::string> words;
    words.reserve(texts.size());
    for (const Text& text : texts) words.push_back(text.content);
    return words;
}

TEST(ModuleFigures, AreLegibleAtTheSizesOfJournals) {
    std::vector<std::size_t> hundreds(300, 3);
    hundreds.front() = 400;
    for (const std::string& stem : {std::string("g"), std::string(300, 'W') + " β<b>"}) {
        for (const auto& sizes : std::vector<std::vector<std::size_t>>{
                 {}, {1}, {36}, {40, 30}, {12, 12, 10, 2, 1}, std::vector<std::size_t>(25, 6), hundreds}) {
            SCOPED_TRACE(fmt::format("{} modules, names of {}", sizes.size(), stem.size()));
            PlantedView planted(sizes, 5, stem);
            for (std::size_t i = 0; stem.size() > 1 && i <= sizes.size(); ++i) planted.view.names[i] += stem;
            const ModuleView& view = planted.view;
            const SampleSheet sheet = make_sheet(planted.table, sizes.size() / 6, stem);
            const TraitTests tests = test_all_modules(view, sheet);
            const MatchedSets sets = make_sets(planted.modules, stem);
            for (auto* plot : {plot_correlations, plot_module_correlations, plot_tree, plot_network})
                expect_legible([&](const FigureStyle& style) { return plot(view, {style}); });
            expect_legible([&](const FigureStyle& style) { return plot_traits(view, sheet, tests, {style}); });
            expect_legible([&](const FigureStyle& style) { return plot_gene_sets(view, sets, {style}); });
            expect_legible(
                [&](const FigureStyle& style) { return plot_samples(view, {&sheet.traits.front(), 1}, {style}); });
            if (sizes.empty()) continue;
            expect_legible(
                [&](const FigureStyle& style) { return plot_expression(view, 1, &sheet.traits.back(), style); });
            expect_legible(
                [&](const FigureStyle& style) { return plot_membership(view, 1, sheet.traits.front(), {}, style); });
        }
    }
}

TEST(ModuleFigures, AnySizeIsDrawnLegiblyOrRefused) {
    const PlantedView planted({30, 20, 12, 9, 7, 5, 4, 3, 3, 2}, 5);
    const SampleSheet sheet = make_sheet(planted.table, 6);
    const TraitTests tests = test_all_modules(planted.view, sheet);
    Random random(3);
    for (int round = 0; round < 30; ++round) {
        const ModuleFigureOptions options{
            {40 * std::pow(6, random.draw_uniform()), 25 * std::pow(10, random.draw_uniform()), round % 2 == 0}};
        SCOPED_TRACE(fmt::format("{} by {}", *options.style.width, *options.style.height));
        try {
            for (const Figure& figure :
                 {plot_correlations(planted.view, options), plot_tree(planted.view, options),
                  plot_network(planted.view, options), plot_traits(planted.view, sheet, tests, options)}) {
                EXPECT_THAT(find_overlapping_texts(figure), testing::IsEmpty()) << figure.caption;
                EXPECT_LT(figure.get_bounds().width, figure.page->width);
                EXPECT_LT(figure.get_bounds().height, figure.page->height);
            }
        } catch (const UsageError& error) {
            EXPECT_THAT(error.what(), HasSubstr("do not fit"));
            EXPECT_TRUE(*options.style.width < 60 || *options.style.height < 60);
        }
    }
}

TEST(ModuleFigures, SayWhenThereAreNoModules) {
    const PlantedView planted({}, 10);
    const ModuleView& view = planted.view;
    for (const Figure& figure :
         {plot_correlations(view), plot_module_correlations(view), plot_tree(view), plot_network(view),
          plot_traits(view, {}, {}), plot_gene_sets(view, make_sets(planted.modules))}) {
        EXPECT_THAT(get_figure_text(figure), HasSubstr("There are no modules"));
    }
}

TEST(ModuleFigures, FollowTheTreeAndGiveAColoursNameItsColour) {
    PlantedView planted({9, 8, 7, 6, 5});
    planted.view.names = {"0", "turquoise", "blue", "brown", "yellow", "white"};
    const ModuleView& view = planted.view;
    const std::vector<std::string> order = gather_elements(view.names, order_modules_by_tree(view));
    ASSERT_FALSE(std::ranges::is_sorted(order_modules_by_tree(view)));
    const SampleSheet sheet = make_sheet(planted.table, 0);
    for (const Figure& figure :
         {plot_correlations(view), plot_module_correlations(view), plot_tree(view),
          plot_traits(view, sheet, test_all_modules(view, sheet)), plot_gene_sets(view, make_sets(planted.modules))}) {
        const auto is_row_label = [&](const Text& text) {
            return text.at.y > 0 && std::ranges::count(order, text.content) > 0;
        };
        EXPECT_EQ(list_texts_from_top(figure, is_row_label), order) << figure.caption;
        EXPECT_GT(std::ranges::count(get_shapes<Patch>(figure), 0x0000ff, &Patch::colour), 0) << figure.caption;
        EXPECT_GT(std::ranges::count(get_shapes<Line>(figure), get_outline_colour(0xffffff), &Line::colour), 0)
            << figure.caption;
    }
}

TEST(TreeFigure, DrawsEachJoinAtItsHeight) {
    const PlantedView planted({9, 8, 7, 6});
    const ModuleTree tree = find_module_tree(planted.view, {1, 2, 3, 4});
    const std::vector<Line> lines = get_shapes<Line>(plot_tree(planted.view));
    const auto get_depth = [&](std::size_t join) { return lines[0].points[0].x - lines[join].points[1].x; };
    for (std::size_t join : {1, 2})
        EXPECT_NEAR(get_depth(join) / get_depth(0), tree.joins[join].height / tree.joins[0].height, 1e-9);
}

TEST(TreeFigure, NamesTopGenesOnceAndBySymbol) {
    PlantedView planted({6, 2});
    planted.modules.symbols.resize(8);
    const std::vector<std::string> symbols{"", "Actb", "Actb", "Gapdh", "Tbp", "B2m"};
    for (std::size_t i = 0; i < symbols.size(); ++i) planted.modules.symbols[planted.view.members[1][i]] = symbols[i];
    EXPECT_THAT(get_figure_text(plot_tree(planted.view)),
                testing::AllOf(HasSubstr("\n6\nActb, Gapdh, Tbp\n"), HasSubstr("\n2\ng")));
}

TEST(TreeFigure, KeepsTheLargestThatItCanNameAndSaysSo) {
    const PlantedView planted(std::vector<std::size_t>(400, 1));
    const Figure figure = plot_tree(planted.view);
    const auto named = std::ranges::count_if(
        get_shapes<Text>(figure), [](const Text& text) { return text.content.find(": g") != std::string::npos; });
    EXPECT_THAT(figure.caption, HasSubstr(fmt::format("The {} largest of 400", named)));
    EXPECT_THAT(plot_tree(planted.view, {{.height = 600}}).caption, HasSubstr(". 400 modules"));
}

TEST(CorrelationFigure, ShowsEachPairInTheOrderOfTheModules) {
    const PlantedView planted({5, 4}, 3);
    const Raster cells = get_shapes<Raster>(plot_correlations(planted.view)).front();
    std::vector<Index> genes = planted.view.get_heatmap_rows(1);
    for (Index gene : planted.view.get_heatmap_rows(2)) genes.push_back(gene);
    ASSERT_EQ(cells.columns, 9);
    for (std::size_t cell = 0; cell < 81; ++cell) {
        EXPECT_EQ(cells.pixels[cell],
                  make_diverging_scale(1)(planted.source->compute_exact(genes[cell / 9], genes[cell % 9])));
    }
    EXPECT_EQ(get_shapes<Raster>(plot_correlations(planted.view, {.all_genes = true})).front().columns, 12);
}

TEST(CorrelationFigure, BinsManyGenes) {
    const Figure figure = plot_correlations(PlantedView({1000, 501}).view);
    EXPECT_EQ(get_shapes<Raster>(figure).front().columns, 501);
    EXPECT_THAT(figure.caption, HasSubstr("3 by 3 genes"));
}

TEST(ModuleCorrelationFigure, GivesTheMeanOfEachBlock) {
    const PlantedView planted({2, 1});
    const auto r = [&](Index a, Index b) { return std::abs(planted.source->compute_exact(a, b)); };
    EXPECT_THAT(get_figure_text(plot_module_correlations(planted.view)),
                HasSubstr(fmt::format("\n{0:.2f}\n{1:.2f}\n{1:.2f}\n", r(0, 1), (r(0, 2) + r(1, 2)) / 2)));
}

TEST(ExpressionFigure, OrdersSamplesByClassAndMarksGaps) {
    PlantedView planted({2});
    planted.table.values(1, 7) = missing;
    const auto source = correlation_source(planted.table);
    planted.modules.columns = {{"membership", std::vector{1.0, 0.5}}};
    const ModuleView view = view_modules(planted.modules, *source, &planted.expression);
    const SampleSheet sheet = make_sheet(planted.table, 0);
    const Trait* state = find_best_grouping(1, sheet, test_all_modules(view, sheet));
    ASSERT_EQ(state, &sheet.traits.back());

    const Figure figure = plot_expression(view, 1, state);
    const std::vector<Raster> rasters = get_shapes<Raster>(figure);
    const std::vector<Colour>&cells = rasters[0].pixels, &classes = rasters[1].pixels;
    const std::ptrdiff_t high = std::ranges::count(state->values, 0);
    EXPECT_EQ(std::count(classes.begin(), classes.begin() + high, get_category_colour(0)), high);
    EXPECT_GT(cells[high - 1] >> 16, cells[high - 1] & 0xff);  // the highest sample is red,
    EXPECT_LT(cells[high] >> 16, cells[high] & 0xff);          // and the lowest is blue
    EXPECT_EQ(std::ranges::count(cells, colours::absent), 1);
    EXPECT_THAT(get_figure_text(figure), testing::AllOf(HasSubstr("\nhigh\nlow\n"), HasSubstr("\nEigengene\n")));
}

TEST(NetworkFigure, DashesTheNegativeLinksAndNamesGenesWhereTheyLie) {
    const PlantedView planted({12});
    const Figure figure = plot_network(planted.view);
    const auto negative = std::ranges::count_if(build_network(*planted.source, {planted.view.members[1]}),
                                                [](const NetworkEdge& edge) { return edge.r < 0; });
    ASSERT_GT(negative, 0);
    EXPECT_EQ(std::ranges::count(get_shapes<Line>(figure), true, &Line::dashed), negative + 1);  // and the key's
    EXPECT_EQ(std::ranges::count(get_shapes<Dot>(figure),
                                 mix_colours(get_category_colour(0), colours::page_background, 0.5), &Dot::colour),
              12);
    EXPECT_THAT(get_figure_text(figure), testing::AllOf(HasSubstr("\ng0\n"), HasSubstr("\nModule 1\n")));
}

TEST(NetworkFigure, JoinsOnlyTheModulesThatCorrelate) {
    // Module 3 is the genes that run against module 1.
    PlantedView planted({12, 12});
    for (Index gene : {3, 7, 11}) planted.modules.partition.module[gene] = 3;
    const ModuleView view = view_modules(planted.modules, *planted.source, &planted.expression);
    const auto count_curves = [&](bool is_signed) {
        std::vector<Line> lines = get_shapes<Line>(plot_network(view, {.is_signed = is_signed}));
        std::erase_if(lines, [](const Line& line) { return line.points.size() == 2; });
        return lines;
    };
    EXPECT_THAT(count_curves(false), testing::ElementsAre(testing::Field(&Line::dashed, true)));
    EXPECT_THAT(count_curves(true), testing::IsEmpty());
}

TEST(NetworkFigure, NamesEachModuleThatItSaysItShows) {
    const Figure figure = plot_network(PlantedView(std::vector<std::size_t>(400, 1)).view, {{.width = 85}});
    const auto named =
        std::ranges::count_if(get_shapes<Text>(figure), [](const Text& text) { return text.bold && text.size < 9; });
    EXPECT_THAT(figure.caption, HasSubstr(fmt::format("The {} largest of 400", named)));
}

TEST(MembershipFigure, SetsEachGenesRWithTheTraitAgainstItsMembership) {
    const PlantedView planted({9});
    const SampleSheet sheet = make_sheet(planted.table, 1);
    ASSERT_EQ(find_best_trait(1, sheet, test_all_modules(planted.view, sheet))->name, "dose");
    // The trait is gene 5, and genes 3 and 7 are turned over.
    const Trait trait{"dose", {planted.table.values.get_row(5).begin(), planted.table.values.get_row(5).end()}};
    Table axes{{}, std::vector<std::string>(9), Matrix(2, 9)};
    for (Index gene = 0; gene < 9; ++gene) {
        axes.values(0, gene) = std::abs(planted.view.membership[gene]);
        axes.values(1, gene) = (gene % 4 == 3 ? -1 : 1) * compute_reference_correlation(planted.table, gene, 5);
    }
    const Figure figure = plot_membership(planted.view, 1, trait, {});
    EXPECT_THAT(figure.caption, HasSubstr(fmt::format("9 genes in 24 samples; r = {:.2f} between",
                                                      compute_reference_correlation(axes, 0, 1))));
    EXPECT_THAT(get_figure_text(figure), testing::AllOf(HasSubstr("\ng5\n"), HasSubstr("turned over")));
}

TEST(GeneSetsFigure, ABarIsAsLongAsItsQIsLow) {
    const PlantedView planted({12, 5}, 30);
    const MatchedSets sets = make_sets(planted.modules);
    const std::vector<Enrichment> found = enrich(sets, planted.modules.partition, {.top = 1}).rows;
    const Figure figure = plot_gene_sets(planted.view, sets);
    const std::vector<Patch> bars = get_shapes<Patch>(figure);
    ASSERT_EQ(bars.size(), 2);
    EXPECT_NEAR(bars[0].box.width / bars[1].box.width, found[0].log_q / found[1].log_q, 1e-9);
    EXPECT_THAT(get_figure_text(figure), HasSubstr("\nset 001\n12/12\nset 002\n5/5\n"));
    // The set of all genes is redundant beside the module's own.
    EXPECT_EQ(get_shapes<Patch>(plot_gene_sets(planted.view, sets, {.modules = {2}})).size(), 1);
    // One module also shows the sets that are not significant, in grey.
    GeneSets all_genes;
    all_genes.sets.push_back({"all", "", {}});
    for (const std::string& gene : planted.modules.genes) all_genes.sets[0].members.append(gene);
    const Figure weak = plot_gene_sets(planted.view, match_sets(all_genes, planted.modules.genes), {.modules = {2}});
    EXPECT_EQ(get_shapes<Patch>(weak).at(0).colour, colours::absent);
}

TEST(SamplesFigure, TakesTheTraitThatFitsAndNamesTheOutlier) {
    PlantedView planted({20}, 100);
    const SampleSheet sheet = make_sheet(planted.table, 4);
    for (Index gene = 20; gene < 120; ++gene) planted.table.values(gene, 7) *= 8;
    const auto source = correlation_source(planted.table);
    const std::string words =
        get_figure_text(plot_samples(view_modules(planted.modules, *source, &planted.expression), sheet.traits));
    EXPECT_THAT(words, testing::AllOf(HasSubstr("\n107\n"), HasSubstr("\ndose\n"), Not(HasSubstr("\n108\n"))));
}

TEST(TraitsFigure, StarsWhatIsSignificantAndShowsOneOfTwoLevels) {
    const PlantedView planted({1, 8});
    const SampleSheet sheet = make_sheet(planted.table, 0);
    const std::string words = get_figure_text(plot_traits(planted.view, sheet, test_all_modules(planted.view, sheet)));
    EXPECT_THAT(words, HasSubstr("\n1.00*\n−0."));
    EXPECT_EQ(std::ranges::count(words, '*'), 2);
    EXPECT_THAT(words, testing::AllOf(HasSubstr("state: low"), Not(HasSubstr("state: high"))));
}

TEST(TraitsFigure, MarksATextTraitsOverallTestAndHidesALevelTooRareToTest) {
    const PlantedView planted({1});
    Trait band{"band", {}, {"high", "low", "middle", "odd"}};
    for (double value : planted.table.values.get_row(0)) band.values.push_back(value > 0.5 ? 0 : value < -0.5 ? 1 : 2);
    band.values[0] = 3;
    const SampleSheet sheet{{band}, {}};
    const TraitTests tests = test_all_modules(planted.view, sheet);
    EXPECT_THAT(get_figure_text(plot_traits(planted.view, sheet, tests)),
                testing::AllOf(testing::StartsWith(fmt::format("\n{:.2f}*\n", tests.rows[0].association.r)),
                               HasSubstr("\nband (overall)\nband: high\n"), Not(HasSubstr("odd"))));
}

TEST(TraitsFigure, WithoutTestsShowsTheLargestEffects) {
    const PlantedView planted(std::vector<std::size_t>(70, 1));
    const SampleSheet sheet = make_sheet(planted.table, 0);
    TraitTests tests = test_all_modules(planted.view, sheet);
    for (TraitTest& test : tests.rows) test.log_q = test.association.log_p = missing;
    const Figure figure = plot_traits(planted.view, sheet, tests);
    EXPECT_THAT(figure.caption,
                testing::AllOf(HasSubstr("effects only"), HasSubstr("50 of 70 modules with the largest r")));
    EXPECT_THAT(get_figure_text(figure), testing::AllOf(HasSubstr("\n1.00\n"), Not(HasSubstr("*"))));
    EXPECT_EQ(find_best_trait(1, sheet, tests)->name, "dose");
}

TEST(TraitsFigure, PrintsAShortRInNarrowCells) {
    const PlantedView planted({1, 8});
    const SampleSheet sheet = make_sheet(planted.table, 26);
    const Figure figure = plot_traits(planted.view, sheet, test_all_modules(planted.view, sheet));
    EXPECT_THAT(figure.caption, HasSubstr("printed where q ≤ 0.05"));
    EXPECT_THAT(get_figure_text(figure), HasSubstr("\n1\n−."));
}

TEST(TraitsFigure, KeepsTheBestOfTooManyAndSaysSo) {
    const PlantedView planted(std::vector<std::size_t>(70, 2));
    const SampleSheet sheet = make_sheet(planted.table, 90);
    const Figure figure = plot_traits(planted.view, sheet, test_all_modules(planted.view, sheet));
    EXPECT_THAT(figure.caption, testing::AllOf(HasSubstr("50 of 70 modules"), HasSubstr(" of 92 traits")));
    EXPECT_THAT(get_figure_text(figure), HasSubstr("\ndose\n"));
}

}  // namespace
}  // namespace gclust::test

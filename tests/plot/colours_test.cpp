#include "gclust/plot/colours.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/figures.hpp"

namespace gclust {
namespace {

int get_red(Colour colour) { return static_cast<int>(colour >> 16); }
int get_blue(Colour colour) { return static_cast<int>(colour & 0xff); }

TEST(Colours, TheDivergingScaleIsBlueBelowZeroAndRedAbove) {
    const ColourScale scale = make_diverging_scale(3);
    EXPECT_GT(get_blue(scale(-2)), get_red(scale(-2)) + 50);
    EXPECT_GT(get_red(scale(2)), get_blue(scale(2)) + 50);
    EXPECT_EQ(to_hex(scale(0)), "#fbfbfb");
    EXPECT_EQ(scale(1e300), scale(3));
    EXPECT_EQ(scale(missing), colours::absent);
}

TEST(Colours, AScaleWithoutRangeHasOneColour) {
    EXPECT_EQ(make_sequential_scale(2, 2)(2), make_sequential_scale(0, 1)(0));
}

TEST(Colours, CategoriesDifferFromEachOtherAndFromTheReservedColours) {
    std::set<Colour> seen{colours::absent, colours::contrast};
    for (std::size_t i = 0; i < category_count; ++i) EXPECT_TRUE(seen.insert(get_category_colour(i)).second);
    EXPECT_EQ(get_category_colour(category_count), get_category_colour(0));
}

TEST(Colours, AModuleNamedByAColourOfWgcnaHasIt) {
    test::PlantedView planted({2, 2, 2, 2, 2, 2, 2, 2});
    planted.modules.module_names = {"0",           "blue",        "Green",   "grey60", "purple",
                                    "turquoise.1", "yellowgreen", "T cells", "3"};
    const ModuleView view = view_modules(planted.modules, *planted.source, nullptr);
    const std::vector<Colour> expected{
        colours::absent,       0x0000ff, 0x00ff00, 0x999999, 0xa020f0, 0x40e0d0, 0x9acd32, get_category_colour(6),
        get_category_colour(2)};
    for (Index module = 0; module < expected.size(); ++module)
        EXPECT_EQ(get_module_colour(view, module), expected[module]);
}

TEST(Colours, OnlyAPaleColourHasADarkerRim) {
    EXPECT_LT(get_red(get_outline_colour(colours::page_background)), 200);
    for (std::size_t i = 0; i < category_count; ++i)
        EXPECT_EQ(get_outline_colour(get_category_colour(i)), get_category_colour(i));
}

TEST(Colours, TextIsWhiteOnDarkCells) {
    EXPECT_EQ(get_contrasting_colour(make_diverging_scale(1)(-1)), colours::page_background);
    EXPECT_EQ(get_contrasting_colour(make_diverging_scale(1)(0.2)), colours::foreground);
}

}  // namespace
}  // namespace gclust

#include "gclust/plot/render.hpp"

#include <gmock/gmock.h>
#include <png.h>

#include "gclust/core/error.hpp"

namespace gclust {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

/// Two inches by one with its margins: red on the left, blue on the right.
Figure make_two_pixel_figure() { return {{Raster{{-50, 20, 128, 56}, 2, {0xff0000, 0x0000ff}}}}; }

TEST(Figure, ItsBoundsHoldEveryShape) {
    const Box box = Figure{{Dot{{0, 0}, 2, 0}, Line{{{1, 1}, {30, -9}}}, Patch{{5, 5, 1, 10}, 0}}}.get_bounds();
    EXPECT_THAT((std::vector{box.left, box.top, box.get_right(), box.get_bottom()}),
                testing::ElementsAre(-2, -9, 30, 15));
}

TEST(Figure, ATextsBoundsFollowItsAlignmentAndDirection) {
    const Box flat = get_text_bounds({{10, 10}, "gene"});
    EXPECT_GT(flat.width, 10);
    EXPECT_DOUBLE_EQ(get_text_bounds({{10, 10}, "gene", Align::end}).get_right(), 10);
    const Box hanging = get_text_bounds({{10, 10}, "gene", Align::end, upwards});
    EXPECT_DOUBLE_EQ(hanging.top, 10);
    EXPECT_DOUBLE_EQ(hanging.height, flat.width);
}

TEST(Render, TheFormatComesFromTheName) {
    EXPECT_EQ(get_image_format("a.b/figure.PNG"), ImageFormat::png);
    EXPECT_EQ(get_image_format("figure.png.svg"), ImageFormat::svg);
    EXPECT_EQ(get_image_format("figure.pdf"), ImageFormat::pdf);
    EXPECT_THROW(get_image_format("figure.jpg"), UsageError);
}

TEST(Render, APngHasThreeHundredDotsAnInchAndTheRightColours) {
    const std::string bytes = render_figure(make_two_pixel_figure(), ImageFormat::png);
    EXPECT_THAT(bytes, HasSubstr(std::string("pHYs\0\0\x2e\x23", 8)));  // 11811 dots a metre
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    ASSERT_TRUE(png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()));
    ASSERT_EQ(image.width, 600);
    ASSERT_EQ(image.height, 300);
    std::vector<unsigned char> dots(PNG_IMAGE_SIZE(image));
    ASSERT_TRUE(png_image_finish_read(&image, nullptr, dots.data(), 0, nullptr));
    const auto get_colour_at = [&](std::size_t x) {
        const unsigned char* dot = &dots[3 * (150 * 600 + x)];
        return dot[0] << 16 | dot[1] << 8 | dot[2];
    };
    EXPECT_EQ(get_colour_at(5), 0xffffff);
    EXPECT_EQ(get_colour_at(297), 0xff0000);
    EXPECT_EQ(get_colour_at(303), 0x0000ff);
}

TEST(Render, APdfHasNoDate) {
    const std::string bytes = render_figure(make_two_pixel_figure(), ImageFormat::pdf);
    EXPECT_THAT(bytes, StartsWith("%PDF-"));
    EXPECT_THAT(bytes, Not(HasSubstr("Date")));
}

TEST(Render, AnyTextCanBeDrawn) {
    EXPECT_EQ(render_figure({{Text{{}, "a\ufffe\U0010ffff基\x01"}}}, ImageFormat::png),
              render_figure({{Text{{}, "a\ufffd\ufffd基\x01"}}}, ImageFormat::png));
}

TEST(Render, TextNeverBecomesMarkup) {
    const std::string svg = render_figure({{Text{{}, "</svg><script>alert(1)</script>"}}}, ImageFormat::svg);
    EXPECT_THAT(svg, HasSubstr("<use "));
    EXPECT_THAT(svg, Not(HasSubstr("<script")));
}

}  // namespace
}  // namespace gclust

#include "plot/cairo_painter.hpp"

#include <fmt/format.h>
#include <unicode/unistr.h>

#include <algorithm>
#include <array>
#include <numbers>

#include "gclust/core/error.hpp"
#include "plot/encode_png.hpp"

namespace gclust {
namespace {

/// Journals ask for Helvetica or Arial. Where neither is installed, the system gives its own sans-serif font.
constexpr const char* font_family = "Helvetica";
/// Half the height of a capital, as a share of the font's size.
constexpr double half_capital = 0.36;
constexpr double halo_width = 1.8;
/// SVG viewers blur an enlarged image, so pixels are repeated up to about this many per side.
constexpr std::size_t sharp_pixels = 1000;

/// cairo refuses a text with a code that is no character, such as U+FFFE.
std::string replace_noncharacters(const std::string& words) {
    icu::UnicodeString text = icu::UnicodeString::fromUTF8(words);
    for (std::int32_t at = 0; at < text.length(); at = text.moveIndex32(at, 1)) {
        const UChar32 code = text.char32At(at);
        if (U_IS_UNICODE_NONCHAR(code)) text.replace(at, U16_LENGTH(code), u'\ufffd');
    }
    std::string safe;
    return text.toUTF8String(safe);
}

/// An SVG then embeds these bytes, in place of encoding the image itself.
void attach_png(cairo_surface_t* image) {
    auto png = std::make_unique<std::string>();
    encode_png(image, *png);
    const auto* bytes = reinterpret_cast<const unsigned char*>(png->data());
    const std::size_t size = png->size();
    const auto delete_bytes = [](void* held) { delete static_cast<std::string*>(held); };
    check_cairo_status(
        cairo_surface_set_mime_data(image, CAIRO_MIME_TYPE_PNG, bytes, size, delete_bytes, png.release()));
}

}  // namespace

void check_cairo_status(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        throw DataError(fmt::format("cannot draw the figure: {}", cairo_status_to_string(status)));
    }
}

CairoPainter::CairoPainter(cairo_surface_t* surface, Point origin, double scale)
    : owned_(cairo_create(surface), cairo_destroy), cairo_(owned_.get()) {
    cairo_scale(cairo_, scale, scale);
    cairo_translate(cairo_, -origin.x, -origin.y);
    // Without hinting, a text is as wide in every format as it was measured.
    cairo_font_options_t* options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cairo_, options);
    cairo_font_options_destroy(options);
    cairo_set_line_join(cairo_, CAIRO_LINE_JOIN_ROUND);
}

void CairoPainter::draw_shape(const FigureShape& shape) {
    std::visit([this](const auto& kind) { paint_shape(kind); }, shape);
    check_cairo_status(cairo_status(cairo_));
}

double CairoPainter::measure_text_width(const Text& text) {
    cairo_select_font_face(cairo_, font_family, CAIRO_FONT_SLANT_NORMAL,
                           text.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(cairo_, text.size);
    cairo_text_extents_t extents;
    cairo_text_extents(cairo_, replace_noncharacters(text.content).c_str(), &extents);
    check_cairo_status(cairo_status(cairo_));
    return extents.x_advance;
}

void CairoPainter::set_colour(Colour colour) {
    cairo_set_source_rgb(cairo_, (colour >> 16) / 255.0, ((colour >> 8) & 0xff) / 255.0, (colour & 0xff) / 255.0);
}

void CairoPainter::paint_shape(const Text& text) {
    const double width = measure_text_width(text);
    const std::string words = replace_noncharacters(text.content);
    const Point start{-get_anchor_offset(text, width), half_capital * text.size};
    cairo_save(cairo_);
    cairo_translate(cairo_, text.at.x, text.at.y);
    cairo_rotate(cairo_, -text.angle * std::numbers::pi / 180);
    if (text.has_halo) {
        set_colour(colours::page_background);
        cairo_set_line_width(cairo_, halo_width);
        cairo_set_dash(cairo_, nullptr, 0, 0);
        cairo_move_to(cairo_, start.x, start.y);
        cairo_text_path(cairo_, words.c_str());
        cairo_stroke(cairo_);
    }
    set_colour(text.colour);
    cairo_move_to(cairo_, start.x, start.y);
    cairo_show_text(cairo_, words.c_str());
    cairo_restore(cairo_);
    cairo_new_path(cairo_);
}

void CairoPainter::paint_shape(const Patch& patch) {
    set_colour(patch.colour);
    cairo_rectangle(cairo_, patch.box.left, patch.box.top, patch.box.width, patch.box.height);
    cairo_fill(cairo_);
}

void CairoPainter::paint_shape(const Line& line) {
    const std::array dashes{4 * line.width, 3 * line.width};
    set_colour(line.colour);
    cairo_set_line_width(cairo_, line.width);
    cairo_set_dash(cairo_, dashes.data(), line.dashed ? static_cast<int>(dashes.size()) : 0, 0);
    for (const Point& point : line.points) cairo_line_to(cairo_, point.x, point.y);
    const Point first = line.points.front(), last = line.points.back();
    if (first.x == last.x && first.y == last.y) cairo_close_path(cairo_);
    cairo_stroke(cairo_);
}

void CairoPainter::paint_shape(const Dot& dot) {
    set_colour(dot.colour);
    cairo_arc(cairo_, dot.at.x, dot.at.y, dot.radius, 0, 2 * std::numbers::pi);
    cairo_fill(cairo_);
}

void CairoPainter::paint_shape(const Raster& raster) {
    const std::size_t rows = raster.pixels.size() / raster.columns;
    const bool is_svg = cairo_surface_get_type(cairo_get_target(cairo_)) == CAIRO_SURFACE_TYPE_SVG;
    const auto get_repeat_count = [&](std::size_t pixel_count) {
        return is_svg ? std::max<std::size_t>(1, sharp_pixels / pixel_count) : 1;
    };
    const std::size_t across = get_repeat_count(raster.columns), down = get_repeat_count(rows);
    const auto width = static_cast<int>(raster.columns * across), height = static_cast<int>(rows * down);
    const Surface image = wrap_surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
    check_cairo_status(cairo_surface_status(image.get()));
    auto* pixel = reinterpret_cast<Colour*>(cairo_image_surface_get_data(image.get()));
    for (std::size_t y = 0; y < rows * down; ++y) {
        for (Colour pixel_colour : std::span(raster.pixels).subspan(y / down * raster.columns, raster.columns)) {
            pixel = std::fill_n(pixel, across, pixel_colour);
        }
    }
    cairo_surface_mark_dirty(image.get());
    if (is_svg) attach_png(image.get());

    cairo_save(cairo_);
    cairo_translate(cairo_, raster.box.left, raster.box.top);
    cairo_scale(cairo_, raster.box.width / width, raster.box.height / height);
    cairo_set_source_surface(cairo_, image.get(), 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo_), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo_);
    cairo_restore(cairo_);
}

}  // namespace gclust

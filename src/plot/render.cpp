#include "gclust/plot/render.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <fmt/format.h>

#include <cmath>
#include <filesystem>

#include "core/fields.hpp"
#include "core/memory.hpp"
#include "gclust/core/error.hpp"
#include "plot/cairo_painter.hpp"
#include "plot/encode_png.hpp"

namespace gclust {
namespace {

constexpr double page_margin = 8;

void draw_figure(const Figure& figure, cairo_surface_t* surface, const Box& page, double scale) {
    CairoPainter painter(surface, {page.left, page.top}, scale);
    painter.draw_shape(Patch{page.with_margin(1), colours::page_background});
    for (const FigureShape& shape : figure.shapes) painter.draw_shape(shape);
}

cairo_status_t append_to_string(void* bytes, const unsigned char* data, unsigned size) {
    static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
    return CAIRO_STATUS_SUCCESS;
}

}  // namespace

ImageFormat get_image_format(const std::string& path) {
    const std::string extension = to_lower_case(std::filesystem::path(path).extension().string());
    if (extension == ".png") return ImageFormat::png;
    if (extension == ".svg") return ImageFormat::svg;
    if (extension == ".pdf") return ImageFormat::pdf;
    throw UsageError(
        fmt::format("cannot tell the picture's format from '{}'; end its name in .png, .svg or .pdf", path));
}

std::string render_figure(const Figure& figure, ImageFormat format) {
    const Box page = figure.page ? *figure.page : figure.get_bounds().with_margin(page_margin);
    std::string bytes;
    if (format == ImageFormat::png) {
        const double scale = dots_per_inch / 72;
        const auto width = static_cast<int>(std::lround(page.width * scale)),
                   height = static_cast<int>(std::lround(page.height * scale));
        require_memory(1.0 * sizeof(Colour) * width * height, "a PNG of this size", "draw it smaller, or as a PDF");
        const Surface image = wrap_surface(cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height));
        draw_figure(figure, image.get(), page, scale);
        encode_png(image.get(), bytes);
        return bytes;
    }
    const auto create =
        format == ImageFormat::svg ? cairo_svg_surface_create_for_stream : cairo_pdf_surface_create_for_stream;
    const Surface surface = wrap_surface(create(append_to_string, &bytes, page.width, page.height));
    if (format == ImageFormat::pdf) cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
    draw_figure(figure, surface.get(), page, 1);
    cairo_surface_finish(surface.get());
    check_cairo_status(cairo_surface_status(surface.get()));
    return bytes;
}

}  // namespace gclust

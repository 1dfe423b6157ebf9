#include "plot/encode_png.hpp"

#include <png.h>
#include <zlib.h>

#include <bit>
#include <csetjmp>

#include "gclust/core/error.hpp"

namespace gclust {

void encode_png(cairo_surface_t* image, std::string& bytes) {
    cairo_surface_flush(image);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    if (info == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png)) != 0) {
        png_destroy_write_struct(&png, &info);
        throw DataError("cannot encode the figure as PNG");
    }
    const auto append_bytes = [](png_structp writer, png_bytep data, std::size_t size) {
        static_cast<std::string*>(png_get_io_ptr(writer))->append(reinterpret_cast<char*>(data), size);
    };
    png_set_write_fn(png, &bytes, append_bytes, [](png_structp) {});
    const int height = cairo_image_surface_get_height(image);
    png_set_IHDR(png, info, cairo_image_surface_get_width(image), height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    const auto dots_per_metre = static_cast<png_uint_32>(dots_per_inch / 0.0254);
    png_set_pHYs(png, info, dots_per_metre, dots_per_metre, PNG_RESOLUTION_METER);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_level(png, Z_BEST_SPEED);
    png_write_info(png, info);
    constexpr bool blue_first = std::endian::native == std::endian::little;
    png_set_filler(png, 0, blue_first ? PNG_FILLER_AFTER : PNG_FILLER_BEFORE);
    if (blue_first) png_set_bgr(png);
    const std::ptrdiff_t stride = cairo_image_surface_get_stride(image);
    for (int y = 0; y < height; ++y) png_write_row(png, cairo_image_surface_get_data(image) + y * stride);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
}

}  // namespace gclust

#pragma once

#include <cairo.h>

#include <memory>

#include "gclust/plot/figure.hpp"

namespace gclust {

using Surface = std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)>;

inline Surface wrap_surface(cairo_surface_t* surface) { return {surface, cairo_surface_destroy}; }

/// Throws if cairo has failed.
void check_cairo_status(cairo_status_t status);

/// Draws shapes on a cairo surface.
class CairoPainter {
public:
    /// The point `origin` lands in the surface's corner, and a point is `scale` of the surface's units.
    explicit CairoPainter(cairo_surface_t* surface, Point origin = {}, double scale = 1);

    void draw_shape(const FigureShape& shape);
    double measure_text_width(const Text& text);

private:
    void set_colour(Colour colour);
    void paint_shape(const Text& text);
    void paint_shape(const Patch& patch);
    void paint_shape(const Line& line);
    void paint_shape(const Dot& dot);
    void paint_shape(const Raster& raster);

    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> owned_;
    cairo_t* cairo_;
};

/// How far a text of this width starts before its anchor.
inline double get_anchor_offset(const Text& text, double width) { return width * static_cast<int>(text.align) / 2; }

}  // namespace gclust

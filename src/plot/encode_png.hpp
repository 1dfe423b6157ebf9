#pragma once

#include <cairo.h>

#include <string>

namespace gclust {

inline constexpr double dots_per_inch = 300;

/// Appends an RGB image surface to `bytes`. cairo's own writer cannot record the resolution, and takes longer than all
/// the correlations of a heatmap.
void encode_png(cairo_surface_t* image, std::string& bytes);

}  // namespace gclust

#pragma once

#include <string>

#include "gclust/plot/figure.hpp"

namespace gclust {

enum class ImageFormat { png, svg, pdf };

/// The format that a file's name ends in. Throws a UsageError for any other.
ImageFormat get_image_format(const std::string& path);

/// The bytes of a picture file, which hold no date. A PNG has 300 dots an inch.
std::string render_figure(const Figure& figure, ImageFormat format);

}  // namespace gclust

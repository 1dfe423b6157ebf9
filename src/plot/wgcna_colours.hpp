#pragma once

#include <optional>
#include <string_view>

#include "gclust/plot/colours.hpp"

namespace gclust {

/// The colour that WGCNA means by a module's name, if it is one of its standard colours.
std::optional<Colour> find_wgcna_colour(std::string_view name);

}  // namespace gclust

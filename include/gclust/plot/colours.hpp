#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// 0xRRGGBB.
using Colour = std::uint32_t;

namespace colours {
inline constexpr Colour foreground = 0x1d2733;
inline constexpr Colour muted = 0x5d6875;
inline constexpr Colour rule = 0xd5dae0;
inline constexpr Colour page_background = 0xffffff;
inline constexpr Colour absent = 0xb4b9bf;  // missing values, and genes in no module
inline constexpr Colour accent = 0x0072b2;
inline constexpr Colour contrast = 0xd55e00;  // cuts, choices and negative links
}  // namespace colours

inline constexpr std::size_t category_count = 12;

/// Returns a colour of the colour-blind-safe palettes of Okabe and Ito and of Paul Tol, by `position` modulo
/// category_count.
Colour get_category_colour(std::size_t position);

struct ModuleView;

/// Returns a module's colour in every figure and in the report: the WGCNA colour of its name, or else the category
/// colour of its number. Module 0 is grey.
Colour get_module_colour(const ModuleView& view, Index module);

/// Returns `colour`, darkened if it has too little contrast with white, such as WGCNA's `white` and `ivory`. For
/// outlines and lines.
Colour get_outline_colour(Colour colour);

/// Goes from `from` at 0 to `to` at 1.
Colour mix_colours(Colour from, Colour to, double share);

/// "#0072b2".
std::string to_hex(Colour colour);

/// Spreads evenly spaced colours over a range of values.
struct ColourScale {
    std::span<const Colour> stops;
    double low;
    double high;

    /// A value outside the range takes the colour of its end, and NaN is `colours::absent`.
    Colour operator()(double value) const;
};

/// ColorBrewer's blue through white to red, from -limit to limit.
ColourScale make_diverging_scale(double limit);
/// ColorBrewer's yellow through green to blue.
ColourScale make_sequential_scale(double low, double high);

/// Returns the foreground colour or white, whichever contrasts more with `background`.
Colour get_contrasting_colour(Colour background);

}  // namespace gclust

#include "gclust/plot/colours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "gclust/annotate/module_view.hpp"
#include "plot/wgcna_colours.hpp"

namespace gclust {
namespace {

// Vermilion is left out: it marks negative links.
constexpr std::array<Colour, category_count> categories{0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0x882255,
                                                        0x999933, 0x332288, 0x44aa99, 0xaa4499, 0xcdb94f, 0x117733};
constexpr std::array<Colour, 9> blue_to_red{0x134b87, 0x327cb7, 0x7bb6d6, 0xc8e0ed, 0xfbfbfb,
                                            0xfbcfb8, 0xea8e70, 0xc43c3c, 0x8a0b25};
constexpr std::array<Colour, 7> yellow_to_blue{0xffffe5, 0xe0f3b2, 0x97d6b9, 0x41b6c4, 0x1f80b8, 0x24429b, 0x081d58};

/// More shades than this cannot be seen, and make pictures larger.
constexpr double shade_count = 96;

double get_channel(Colour colour, int shift) { return (colour >> shift) & 0xff; }

/// How light a colour looks, from 0 to 255, by ITU-R BT.601.
double get_luma(Colour colour) {
    return 0.299 * get_channel(colour, 16) + 0.587 * get_channel(colour, 8) + 0.114 * get_channel(colour, 0);
}

}  // namespace

Colour get_category_colour(std::size_t position) { return categories[position % categories.size()]; }

Colour get_module_colour(const ModuleView& view, Index module) {
    if (module == 0) return colours::absent;
    return find_wgcna_colour(view.names[module]).value_or(get_category_colour(view.numbers[module] - 1));
}

Colour get_outline_colour(Colour colour) {
    constexpr double max_visible_luma = 205;
    return get_luma(colour) > max_visible_luma ? mix_colours(colour, colours::foreground, 0.35) : colour;
}

Colour mix_colours(Colour from, Colour to, double share) {
    Colour mixed = 0;
    for (int shift : {0, 8, 16}) {
        mixed |=
            static_cast<Colour>(get_channel(from, shift) + share * (get_channel(to, shift) - get_channel(from, shift)))
            << shift;
    }
    return mixed;
}

std::string to_hex(Colour colour) { return fmt::format("#{:06x}", colour); }

Colour ColourScale::operator()(double value) const {
    if (std::isnan(value)) return colours::absent;
    const double share = high > low ? std::clamp((value - low) / (high - low), 0.0, 1.0) : 0;
    const double position = std::round(share * shade_count) / shade_count * static_cast<double>(stops.size() - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(position), stops.size() - 2);
    return mix_colours(stops[before], stops[before + 1], position - static_cast<double>(before));
}

ColourScale make_diverging_scale(double limit) { return {blue_to_red, -limit, limit}; }

ColourScale make_sequential_scale(double low, double high) { return {yellow_to_blue, low, high}; }

Colour get_contrasting_colour(Colour background) {
    return get_luma(background) > 140 ? colours::foreground : colours::page_background;
}

}  // namespace gclust

#include "plot/trait_colours.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gclust/core/error.hpp"

namespace gclust {

TraitColours::TraitColours(const Trait& trait) : trait_(trait), scale_(make_sequential_scale(missing, missing)) {
    if (trait.levels.size() > category_count) {
        throw DataError(fmt::format("{} has {} levels, and colours tell only {} apart; choose another trait",
                                    trait.name, trait.levels.size(), category_count));
    }
    scale_.stops = scale_.stops.subspan(2);  // a dot of the palest shades could not be seen
    for (double value : trait.values) {
        scale_.low = std::fmin(scale_.low, value);
        scale_.high = std::fmax(scale_.high, value);
    }
}

Colour TraitColours::get_colour(Index sample) const {
    const double value = trait_.values[sample];
    return trait_.is_text() && !std::isnan(value) ? get_category_colour(static_cast<std::size_t>(value))
                                                  : scale_(value);
}

void TraitColours::add_legend(Canvas& canvas, LegendEntry::Mark mark) const {
    if (trait_.is_text()) {
        for (Index level = 0; level < trait_.levels.size(); ++level) {
            if (std::ranges::count(trait_.values, level) > 0)
                canvas.legend.push_back({trait_.levels[level], get_category_colour(level), mark});
        }
    } else if (scale_.high > scale_.low) {
        canvas.bars.push_back({trait_.name, scale_});
    } else if (!std::isnan(scale_.low)) {
        canvas.legend.push_back({fmt::format("{:.4g}", scale_.low), scale_(scale_.low), mark});
    }
    if (std::ranges::any_of(trait_.values, [](double value) { return std::isnan(value); }))
        canvas.legend.push_back({"unknown", colours::absent, mark});
}

}  // namespace gclust

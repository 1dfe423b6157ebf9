#pragma once

#include "gclust/annotate/sample_sheet.hpp"
#include "plot/canvas.hpp"

namespace gclust {

/// The colour of each sample by a trait.
class TraitColours {
public:
    /// Throws a DataError if the trait has more levels than colours tell apart.
    explicit TraitColours(const Trait& trait);

    Colour get_colour(Index sample) const;
    void add_legend(Canvas& canvas, LegendEntry::Mark mark) const;

private:
    const Trait& trait_;
    ColourScale scale_;
};

}  // namespace gclust

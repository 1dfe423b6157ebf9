#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gclust/annotate/traits.hpp"

// The data behind the figures of eigengenes over a design.
namespace gclust {

/// The columns that eigengenes are shown against.
struct ProfileDesign {
    Trait axis;                   // levels, or a continuous number
    std::optional<Trait> series;  // levels that are drawn apart at each position
    Index tested_trait;           // the index in the sheet of the trait whose test belongs to the design
};

/// The design of the sheet's interaction, or of its one or two columns. Throws a DataError for two continuous numbers.
ProfileDesign make_named_design(const SampleSheet& sheet);

/// The sheet's interaction of two groupings, or else the grouping that explains the modules best. A time course gets
/// the series of fewest levels that is crossed with it, such as the genotype. Empty if the sheet has no grouping that
/// could be tested.
std::optional<ProfileDesign> choose_profile_design(const SampleSheet& sheet, const TraitTests& tests);

/// One independent replicate: a sample, or the mean of a unit's samples that have the same values of two columns.
struct Replicate {
    double first;   // its value of the first column
    double second;  // its value of the second; 0 without one
    double score;   // in standard deviations of all scores
};

/// The replicates that have a score and both values. `second` may be null.
std::vector<Replicate> collect_replicates(std::span<const double> scores, const Trait& first, const Trait* second,
                                          const std::optional<Trait>& unit);

}  // namespace gclust

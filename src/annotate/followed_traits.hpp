#pragma once

#include <string>
#include <vector>

#include "gclust/annotate/module_view.hpp"
#include "gclust/annotate/sample_sheet.hpp"

namespace gclust {

struct FollowedTrait {
    std::string name = {};       // empty if no trait explains half of the eigengene
    double r_squared = missing;  // adjusted for the trait's number of levels
};

/// By module number, the column of `sheet` or the technical trait of `scores` that explains most of the eigengene.
/// Of traits that explain nearly as much, the one with the fewest levels is named. `sheet` may be null.
std::vector<FollowedTrait> find_followed_traits(const ModuleScores& scores, const SampleSheet* sheet);

}  // namespace gclust

#pragma once

#include <span>
#include <string>

#include "annotate/followed_traits.hpp"
#include "gclust/analysis/clustering.hpp"

namespace gclust::commands {

/// One line on what the largest modules follow, such as "modules 1 and 3, 9800 genes, follow heat". If a broad module
/// follows nothing for want of a sample sheet, it says so. Empty if there is nothing to say.
std::string format_followed_traits(const analysis::Clustering& result, std::span<const FollowedTrait> followed,
                                   bool has_sheet);

}  // namespace gclust::commands

#pragma once

#include <vector>

#include "gclust/correlation/profiles.hpp"

namespace gclust {

struct Outlier {
    Index column;     // of the profiles
    double distance;  // as a multiple of the median sample's
};

/// The samples that lie far from the others, farthest first. A sample's distance is the root mean square of its genes'
/// z-scores. An outlier's is at least 1.5 times the median, and 3.5 robust standard deviations above it on a log scale.
std::vector<Outlier> find_outliers(const Profiles& profiles);

}  // namespace gclust

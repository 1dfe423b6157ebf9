#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/profiles.hpp"

namespace gclust {

struct SampleComponents {
    Matrix scores;                           // a row for each component, and a column for each of the profiles' samples
    std::vector<double> variance_explained;  // as shares
};

/// The first `count` principal components of the samples, as R's `prcomp(t(x), scale. = TRUE)` gives them for the
/// usable `genes`. A gap counts as its gene's mean. Each component points towards its farthest sample.
SampleComponents find_sample_components(const Profiles& profiles, std::span<const Index> genes, std::size_t count);

}  // namespace gclust

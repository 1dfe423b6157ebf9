#pragma once

#include <vector>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// What a dot product becomes over the samples that a pair shares.
enum class Pairwise {
    correlation,  // centred and scaled again
    cosine,       // scaled again, for bicor, whose centre is the gene's median
    covariance,   // centred again, and in units of the genes' own deviations
};

/// Corrects a tile of products, from panels that mark missing values as -0, for the samples that each pair lacks.
/// Returns the entries whose remaining variance is too small for float precision.
std::vector<Index> correct_for_missing_values(const Profiles& profiles, Pairwise pairwise, const Panel& rows,
                                              const Panel& columns, float* tile);

}  // namespace gclust

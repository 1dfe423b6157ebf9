#pragma once

#include <cstdint>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Ways in which real samples are not independent and alike.
enum class Nuisance {
    none,
    paired,      // each pair of samples has had its mean taken out, as by regressing on the subject
    uneven,      // every other sample is three times as spread
    replicates,  // every other sample is the one before, measured again
    time,        // each sample correlates with the one before at 0.7
    batches,     // six batches, each of which shifts every gene by an amount of its own
};

/// Mixes the samples alike for every gene, which leaves independent genes independent.
void add_nuisance(Matrix& values, Nuisance nuisance, std::uint64_t seed);

}  // namespace gclust

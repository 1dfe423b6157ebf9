#pragma once

#include <cstdint>

#include "gclust/simulate/simulation.hpp"

namespace gclust {

struct TwelveOptions {
    std::size_t samples = 9;
    std::uint64_t seed = 1;
};

/// Stone and Ayroles' (2009) twelve normal variables: blocks of 2, 4, 3 and 3 with correlations 0.9, 0.7, 0.6 and 0.8
/// inside them, 0.2 between the first two and -0.4 between the last two.
Simulation simulate_twelve_variables(const TwelveOptions& options = {});

}  // namespace gclust

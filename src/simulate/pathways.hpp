#pragma once

#include <cstdint>

#include "gclust/simulate/simulation.hpp"

namespace gclust {

enum class Pathway {
    hub,    // the first gene is N(0, 1), and each other one is that gene plus N(0, 1)
    chain,  // each gene is 0.7 times the one before plus N(0, 1), stationary from the first
};

struct PathwayOptions {
    Pathway shape = Pathway::hub;
    std::size_t genes = 2000;
    std::size_t samples = 50;
    std::size_t modules = 5;
    double noise = 0.8;  // the share of genes in no module
    std::uint64_t seed = 1;
};

/// The simulations of Tritchler, Parkhomenko and Beyene (2009): modules whose sizes differ by at most one, followed by
/// independent N(0, 1) genes. Throws a UsageError if a module would have fewer than two genes.
Simulation simulate_pathways(const PathwayOptions& options = {});

}  // namespace gclust

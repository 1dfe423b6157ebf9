#pragma once

#include <cstdint>

#include "gclust/simulate/simulation.hpp"

namespace gclust {

struct PlantOptions {
    std::size_t genes = 3000;
    std::size_t samples = 60;
    std::size_t modules = 20;
    double noise = 0.4;   // the share of genes in no module; 1 for pure noise
    double twins = 0.03;  // the share of genes that nearly copy another, as two probes of one transcript do
    std::uint64_t seed = 1;
    std::size_t cohort = 0;  // from 1, cohorts with the same modules in samples of their own; 0 for a lone table
};

/// The seed of a cohort's own values. A lone table's is `seed` itself.
std::uint64_t derive_cohort_seed(std::uint64_t seed, std::size_t cohort);

/// What becomes of a module in every cohort after the first. A lost module's genes are noise. In a rewired one, the
/// hubs and the loosest members change places.
enum class Change { kept, lost, rewired };

/// Of every four modules, the third is rewired and the fourth lost.
Change get_module_change(Index module);

/// Modules that differ in size and tightness, come in correlated families of four, and have a fifth of their genes
/// inverted. Rows are in random order. Throws a UsageError unless each module can have 12 genes.
Simulation plant_modules(const PlantOptions& options = {});

}  // namespace gclust

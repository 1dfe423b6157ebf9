#pragma once

#include "gclust/simulate/simulation.hpp"
#include "simulate/planted_modules.hpp"

namespace gclust {

inline constexpr PlantOptions default_design_options{.samples = 24, .modules = 6, .noise = 0.9, .twins = 0};

/// Planted modules, and a treatment of the second half of the samples that shifts every other gene by a normal amount.
/// The genes whose variance it explains by half or more are the last module. The samples are named control_1, ...,
/// treated_1, ..., and `sheet` has their `treatment`.
Simulation simulate_designed_experiment(const PlantOptions& options);

}  // namespace gclust

#pragma once

#include <optional>

#include "gclust/analysis/observer.hpp"
#include "gclust/simulate/nuisance.hpp"
#include "gclust/simulate/planted_cells.hpp"
#include "gclust/simulate/simulation.hpp"

namespace gclust::analysis {

enum class Model { planted, twelve, hubs, chains, design };

/// What is not given takes the model's own default.
struct SimulateRequest {
    Model model = Model::planted;
    std::optional<std::size_t> genes = {};
    std::optional<std::size_t> samples = {};
    std::optional<std::size_t> modules = {};
    std::optional<double> noise = {};
    std::optional<double> twins = {};
    Nuisance nuisance = Nuisance::none;
    std::uint64_t seed = 1;
    std::optional<std::size_t> cohort = {};  // see `PlantOptions`
};

struct SimulateResult : Simulation {
    Diagnostics diagnostics = {};
};

/// `gclust simulate`: a table whose modules are known.
SimulateResult simulate(const SimulateRequest& request = {}, const Observer& observer = {});

/// What is not given takes the default of `CellOptions`.
struct SimulateCellsRequest {
    std::optional<std::size_t> cells = {};
    std::optional<std::size_t> genes = {};
    std::optional<std::size_t> types = {};
    std::optional<std::size_t> programs = {};
    std::optional<std::size_t> batches = {};
    std::optional<std::size_t> donors = {};
    std::optional<double> depth = {};
    std::optional<double> dispersion = {};
    bool is_null = false;  // no types or programs, and one batch unless more are asked for
    std::uint64_t seed = 1;
};

struct SimulateCellsResult : SimulatedCells {
    Diagnostics diagnostics = {};
};

/// `gclust simulate --cells`. The counts are drawn when they are read.
SimulateCellsResult simulate_cells(const SimulateCellsRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis

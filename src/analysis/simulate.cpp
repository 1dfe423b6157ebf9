#include "gclust/analysis/simulate.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/job.hpp"
#include "core/parallel.hpp"
#include "gclust/analysis/ranges.hpp"
#include "simulate/designed_experiment.hpp"
#include "simulate/pathways.hpp"
#include "simulate/planted_modules.hpp"
#include "simulate/twelve_variables.hpp"

namespace gclust::analysis {
namespace {

template <class Options>
Options apply_dimensions(Options options, const SimulateRequest& request) {
    options.genes = request.genes.value_or(options.genes);
    options.samples = request.samples.value_or(options.samples);
    options.modules = request.modules.value_or(options.modules);
    options.noise = request.noise.value_or(options.noise);
    return options;
}

Simulation draw_simulation(const SimulateRequest& request) {
    const std::uint64_t seed = request.seed;
    if (request.model == Model::planted) {
        // Pure noise has no twins either, unless they are asked for.
        const double twins = request.twins.value_or(request.noise == 1 ? 0 : PlantOptions{}.twins);
        return plant_modules(apply_dimensions(
            PlantOptions{.twins = twins, .seed = seed, .cohort = request.cohort.value_or(0)}, request));
    }
    if (request.cohort) throw UsageError("‹cohort› applies only to ‹model› planted");
    if (request.twins) throw UsageError("‹twins› applies only to ‹model› planted");
    if (request.model == Model::design) {
        PlantOptions options = apply_dimensions(default_design_options, request);
        options.seed = seed;
        return simulate_designed_experiment(options);
    }
    if (request.model == Model::twelve) {
        if (request.genes || request.modules || request.noise) {
            throw UsageError("‹model› twelve has fixed genes and modules; only ‹samples› can be set");
        }
        return simulate_twelve_variables({request.samples.value_or(TwelveOptions{}.samples), seed});
    }
    const Pathway shape = request.model == Model::hubs ? Pathway::hub : Pathway::chain;
    return simulate_pathways(apply_dimensions(PathwayOptions{.shape = shape, .seed = seed}, request));
}

/// Real tables have about this many digits, and more would only slow the commands that read this one.
void round_to_four_decimals(std::span<double> values) {
    parallel_for_chunks(values.size(), 1 << 16, [&](std::size_t begin, std::size_t end) {
        // Adding 0 turns -0 into 0.
        for (double& value : values.subspan(begin, end - begin)) value = std::rint(value * 1e4) / 1e4 + 0.0;
    });
}

}  // namespace

SimulateResult simulate(const SimulateRequest& request, const Observer& observer) {
    ranges::simulated_genes.check_value(request.genes);
    ranges::simulated_samples.check_value(request.samples);
    ranges::simulated_modules.check_value(request.modules);
    ranges::simulated_cohort.check_value(request.cohort);
    ranges::noise.check_value(request.noise);
    ranges::twins.check_value(request.twins);
    Job job(observer);
    job.begin_stage("drawing values");
    SimulateResult result{draw_simulation(request)};
    add_nuisance(result.table.values, request.nuisance, derive_cohort_seed(request.seed, request.cohort.value_or(0)));
    if (request.cohort) {
        for (std::string& sample : result.table.samples) sample = fmt::format("c{}_{}", *request.cohort, sample);
    }
    round_to_four_decimals(result.table.values.values());
    job.add_note(Topic::result,
                 fmt::format("drew {} x {} with {}; {} in none", format_count(result.table.genes.size(), "gene"),
                             format_count(result.table.samples.size(), "sample"),
                             format_count(result.truth.module_count(), "module"),
                             format_count(std::ranges::count(result.truth.module, 0U), "gene")));
    result.diagnostics = job.get_diagnostics();
    return result;
}

SimulateCellsResult simulate_cells(const SimulateCellsRequest& request, const Observer& observer) {
    if (request.is_null && (request.types || request.programs))
        throw UsageError("pure ‹noise› has no ‹types› or ‹programs›");
    CellOptions options = request.is_null ? CellOptions{.types = 1, .programs = 0, .batches = 1} : CellOptions();
    const auto apply_option = [](const Range& range, const auto& given, auto& option) {
        range.check_value(given);
        option = given.value_or(option);
    };
    apply_option(ranges::simulated_cells, request.cells, options.cells);
    apply_option(ranges::simulated_genes, request.genes, options.genes);
    apply_option(ranges::simulated_types, request.types, options.types);
    apply_option(ranges::simulated_programs, request.programs, options.programs);
    options.batches = std::min(options.batches, request.donors.value_or(options.batches));
    apply_option(ranges::simulated_batches, request.batches, options.batches);
    options.donors = std::max(options.donors, options.batches);
    apply_option(ranges::simulated_donors, request.donors, options.donors);
    apply_option(ranges::depth, request.depth, options.depth);
    apply_option(ranges::dispersion, request.dispersion, options.dispersion);
    options.seed = request.seed;
    Job job(observer);
    SimulateCellsResult result{plant_cells(options)};
    job.add_note(Topic::result, fmt::format("drew {} x {} with the markers of {} and {}; {} in none",
                                            format_count(options.genes, "gene"), format_count(options.cells, "cell"),
                                            format_count(result.get_type_module_count, "type"),
                                            format_count(options.programs, "activity program"),
                                            format_count(std::ranges::count(result.truth.module, 0U), "gene")));
    result.diagnostics = job.get_diagnostics();
    return result;
}

}  // namespace gclust::analysis

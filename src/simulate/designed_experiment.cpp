#include "simulate/designed_experiment.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/random.hpp"

namespace gclust {

Simulation simulate_designed_experiment(const PlantOptions& options) {
    // In standard deviations of the noise. Two groups that lie 2 apart explain half of a gene's variance.
    constexpr double shift_deviation = 2, min_member_shift = 2;
    Simulation drawn = plant_modules(options);
    const std::size_t control_count = options.samples / 2;
    Trait& treatment = drawn.sheet.emplace_back(Trait{"treatment", {}, {"control", "treated"}});
    for (std::size_t sample = 0; sample < options.samples; ++sample) {
        const bool is_treated = sample >= control_count;
        treatment.values.push_back(is_treated ? 1 : 0);
        drawn.table.samples[sample] =
            fmt::format("{}_{}", treatment.levels[is_treated ? 1 : 0], sample + 1 - (is_treated ? control_count : 0));
    }
    const Index broad_module = drawn.truth.module_count() + 1;
    Random random(~options.seed);
    for (std::size_t gene = 0; gene < options.genes; ++gene) {
        if (drawn.truth.module[gene] != 0) continue;
        const double shift = shift_deviation * random.draw_normal();
        for (double& value : drawn.table.values.get_row(gene).subspan(control_count)) value += shift;
        if (std::abs(shift) >= min_member_shift) drawn.truth.module[gene] = broad_module;
    }
    return drawn;
}

}  // namespace gclust

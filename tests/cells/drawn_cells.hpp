#pragma once

#include <fmt/format.h>

#include <cmath>

#include "core/random.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/core/table.hpp"

namespace gclust::test {

struct CellSimulationOptions {
    std::size_t genes = 600;
    std::size_t cells = 700;
    std::size_t programs = 3;  // of 20 genes each, which are up fivefold in a fifth of the cells
    double batch_effect = 0;   // the deviation of each gene's log fold change between the even and the odd cells
    double overdispersion = 0;
    std::uint64_t seed = 1;
};

struct DrawnCells {
    Table counts;
    Partition truth;
    Matrix usage;  // of each program in each cell
};

/// Dense Poisson counts with varying depth, independent of the product's simulator.
inline DrawnCells draw_cells(const CellSimulationOptions& plan) {
    Random random(plan.seed);
    DrawnCells drawn{{{}, {}, Matrix(plan.genes, plan.cells)}, {}, Matrix(plan.programs, plan.cells)};
    std::vector<double> depths;
    for (std::size_t cell = 0; cell < plan.cells; ++cell) {
        drawn.counts.samples.push_back(fmt::format("c{:05}", cell));
        depths.push_back(std::exp(0.5 * random.draw_normal()));
    }
    for (double& use : drawn.usage.values()) use = random.draw_uniform() < 0.2 ? 1 : 0;
    for (std::size_t gene = 0; gene < plan.genes; ++gene) {
        drawn.counts.genes.push_back(fmt::format("g{:04}", gene));
        const Index module = drawn.truth.module.emplace_back(gene < 20 * plan.programs ? gene / 20 + 1 : 0);
        const double mean =
            module > 0 ? 0.2 + 0.3 * random.draw_uniform() : std::min(20.0, std::exp(1.4 * random.draw_normal() - 1.8));
        const double in_odd = std::exp(plan.batch_effect * random.draw_normal());
        for (std::size_t cell = 0; cell < plan.cells; ++cell) {
            double left = mean * depths[cell] * (cell % 2 == 1 ? in_odd : 1) *
                          std::exp(plan.overdispersion * random.draw_normal());
            if (module > 0) left *= 1 + 4 * drawn.usage(module - 1, cell);
            while ((left += std::log(1 - random.draw_uniform())) > 0) ++drawn.counts.values(gene, cell);
        }
    }
    return drawn;
}

}  // namespace gclust::test

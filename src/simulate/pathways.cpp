#include "simulate/pathways.hpp"

#include <fmt/format.h>

#include <cmath>

#include "gclust/core/error.hpp"
#include "simulate/normal_rows.hpp"

namespace gclust {

Simulation simulate_pathways(const PathwayOptions& options) {
    const auto placed = static_cast<std::size_t>(std::round(static_cast<double>(options.genes) * (1 - options.noise)));
    if (placed > 0 && (options.modules == 0 || placed < 2 * options.modules)) {
        throw UsageError(
            fmt::format("{} genes cannot fill {} modules of two or more; ask for more genes, less noise or "
                        "fewer modules",
                        placed, options.modules));
    }
    Simulation drawn = draw_independent_genes(options.genes, options.samples, options.seed);
    if (placed == 0) return drawn;

    constexpr double chain_weight = 0.7;
    const bool is_chain = options.shape == Pathway::chain;
    Matrix& values = drawn.table.values;
    for (Index module = 0; module < options.modules; ++module) {
        const std::size_t first = placed * module / options.modules, end = placed * (module + 1) / options.modules;
        drawn.truth.module[first] = module + 1;
        if (is_chain) {
            for (double& value : values.get_row(first)) value /= std::sqrt(1 - chain_weight * chain_weight);
        } else {
            drawn.hubs.push_back(static_cast<Index>(first));
        }
        for (std::size_t gene = first + 1; gene < end; ++gene) {
            drawn.truth.module[gene] = module + 1;
            for (std::size_t j = 0; j < options.samples; ++j) {
                values(gene, j) += is_chain ? chain_weight * values(gene - 1, j) : values(first, j);
            }
        }
    }
    return drawn;
}

}  // namespace gclust

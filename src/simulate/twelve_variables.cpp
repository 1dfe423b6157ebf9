#include "simulate/twelve_variables.hpp"

#include <array>
#include <cmath>

#include "simulate/normal_rows.hpp"

namespace gclust {

Simulation simulate_twelve_variables(const TwelveOptions& options) {
    constexpr std::array<double, 4> within{0.9, 0.7, 0.6, 0.8};
    Simulation drawn = draw_independent_genes(12, options.samples, options.seed);
    drawn.truth.module = {1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4};

    Random random(options.seed);
    Matrix factors = draw_normal_matrix(within.size(), options.samples, random);
    apply_loading(factors.get_row(1), factors.get_row(0), 0.2 / std::sqrt(within[0] * within[1]));
    apply_loading(factors.get_row(3), factors.get_row(2), -0.4 / std::sqrt(within[2] * within[3]));
    for (std::size_t gene = 0; gene < drawn.truth.module.size(); ++gene) {
        const Index block = drawn.truth.module[gene] - 1;
        apply_loading(drawn.table.values.get_row(gene), factors.get_row(block), std::sqrt(within[block]));
    }
    return drawn;
}

}  // namespace gclust

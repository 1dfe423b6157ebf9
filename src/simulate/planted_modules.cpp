#include "simulate/planted_modules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gclust/core/error.hpp"
#include "simulate/normal_rows.hpp"

namespace gclust {
namespace {

constexpr std::size_t min_planted_size = 12;

double draw_uniform_between(double low, double high, Random& random) {
    return low + (high - low) * random.draw_uniform();
}

/// Each module gets the least size, and the other genes go to modules by log-normal weights.
std::vector<std::size_t> draw_sizes(std::size_t modules, std::size_t genes, Random& random) {
    std::vector<double> running_weight(modules);
    double total = 0;
    for (double& weight : running_weight) weight = total += std::exp(0.8 * random.draw_normal());
    std::vector<std::size_t> sizes(modules, min_planted_size);
    for (std::size_t assigned_count = min_planted_size * modules; assigned_count < genes; ++assigned_count) {
        ++sizes[std::lower_bound(running_weight.begin(), running_weight.end(), total * random.draw_uniform()) -
                running_weight.begin()];
    }
    return sizes;
}

/// The factors of a family correlate at 0.3.
Matrix draw_factors(std::size_t modules, std::size_t samples, Random& random) {
    const Matrix families = draw_normal_matrix(std::max<std::size_t>(1, modules / 4), samples, random);
    Matrix factors = draw_normal_matrix(modules, samples, random);
    for (std::size_t m = 0; m < modules; ++m)
        apply_loading(factors.get_row(m), families.get_row(m % families.get_row_count()), std::sqrt(0.3));
    return factors;
}

void apply_module_factors(Simulation& drawn, std::span<const Index> genes, const PlantOptions& options,
                          Random& random) {
    constexpr double min_loading = 0.5;
    // Cohorts of any size take the same numbers from `random`, and so have the same modules.
    Random own(derive_cohort_seed(options.seed, options.cohort));
    const Matrix factors = draw_factors(options.modules, options.samples, options.cohort == 0 ? random : own);
    const std::vector<std::size_t> sizes = draw_sizes(options.modules, genes.size(), random);
    for (Index module = 0; module < options.modules; ++module) {
        const double max_loading = draw_uniform_between(0.75, 0.97, random);
        const Change change = options.cohort <= 1 ? Change::kept : get_module_change(module + 1);
        for (Index gene : genes.first(sizes[module])) {
            const double sign = random.draw_uniform() < 0.2 ? -1 : 1;
            double loading = draw_uniform_between(min_loading, max_loading, random);
            if (change != Change::kept) loading = change == Change::lost ? 0 : min_loading + max_loading - loading;
            apply_loading(drawn.table.values.get_row(gene), factors.get_row(module), sign * loading);
            drawn.truth.module[gene] = module + 1;
        }
        genes = genes.subspan(sizes[module]);
    }
}

void add_near_duplicates(Simulation& drawn, std::span<const Index> twins, std::span<Index> originals, Random& random) {
    random.shuffle(originals);
    Matrix& values = drawn.table.values;
    for (std::size_t i = 0; i < twins.size(); ++i) {
        const double noise_scale = draw_uniform_between(0.1, 0.3, random);
        for (std::size_t j = 0; j < values.get_column_count(); ++j) {
            values(twins[i], j) = values(originals[i], j) + noise_scale * values(twins[i], j);
        }
        drawn.truth.module[twins[i]] = drawn.truth.module[originals[i]];
    }
}

}  // namespace

std::uint64_t derive_cohort_seed(std::uint64_t seed, std::size_t cohort) {
    return cohort == 0 ? seed : Random(~seed, cohort).draw_bits();
}

Change get_module_change(Index module) {
    return module % 4 == 3 ? Change::rewired : module > 0 && module % 4 == 0 ? Change::lost : Change::kept;
}

Simulation plant_modules(const PlantOptions& options) {
    if (options.twins > 0.5) throw UsageError("at most half of the genes can be twins of others");
    const auto twins = static_cast<std::size_t>(static_cast<double>(options.genes) * options.twins);
    const std::size_t singles = options.genes - twins;
    const auto assigned_count =
        static_cast<std::size_t>(std::round(static_cast<double>(singles) * (1 - options.noise)));
    if (assigned_count > 0 && (options.modules == 0 || assigned_count < min_planted_size * options.modules)) {
        throw UsageError(
            fmt::format("{} genes cannot fill {} modules of {} or more; ask for more genes, less noise or "
                        "fewer modules",
                        assigned_count, options.modules, min_planted_size));
    }
    Simulation drawn =
        draw_independent_genes(options.genes, options.samples, derive_cohort_seed(options.seed, options.cohort));
    Random random(options.seed);
    std::vector<Index> order = make_index_range(options.genes);
    random.shuffle(order);
    const std::span<Index> genes(order);
    if (assigned_count > 0) apply_module_factors(drawn, genes.first(assigned_count), options, random);
    add_near_duplicates(drawn, genes.last(twins), genes.first(singles), random);
    return drawn;
}

}  // namespace gclust

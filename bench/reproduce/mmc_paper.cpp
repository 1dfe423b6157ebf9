#include <fmt/format.h>

#include "gclust/compare/compare_partitions.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"
#include "papers.hpp"
#include "simulate/twelve_variables.hpp"
#include "support/exact_optimum.hpp"

namespace gclust::bench {
namespace {

struct Draw {
    double accuracy;
    bool has_four_modules;
    bool is_optimal;
};

std::vector<Draw> cluster_draws(std::size_t draws, std::size_t samples, Search search) {
    return for_each_seed(draws, [&](std::uint64_t seed) {
        const Simulation drawn = simulate_twelve_variables({samples, seed});
        const MmcModules found = cluster_by_mmc(*correlation_source(drawn.table), {.search = search});
        const Matrix b = test::make_modularity_matrix(drawn.table, found.sigma);
        return Draw{compare_partitions(drawn.truth, found.partition).pair_accuracy, found.partition.module_count() == 4,
                    test::compute_reference_modularity(b, found.partition) > test::find_exact_optimum(b) - 1e-9};
    });
}

void print_row(std::size_t samples, std::size_t count, Search search) {
    const std::vector<Draw> draws = cluster_draws(count, samples, search);
    std::vector<Draw> fours = draws;
    std::erase_if(fours, [](const Draw& draw) { return !draw.has_four_modules; });
    fmt::print("| {} | {} | {} | {:.1f}% | {:.1f}% | {:.1f}% | {:.2f}% |\n",
               search == Search::fast ? "default" : "`--search paper`", samples, count,
               100 * mean(draws, &Draw::accuracy), 100 * mean(draws, &Draw::has_four_modules),
               100 * mean(fours, &Draw::accuracy), 100 * mean(draws, &Draw::is_optimal));
}

}  // namespace

void reproduce_mmc() {
    fmt::print(
        "### MMC on twelve variables\n\n"
        "| Search | Samples | Draws | Pair accuracy | Draws with four modules | Accuracy in those | Exact optimum |\n"
        "|---|---|---|---|---|---|---|\n"
        "| *as published* | 9 | 10000 | *85.6%* | | *91.5%* | |\n");
    print_row(9, 10000, Search::paper);
    print_row(9, 10000, Search::fast);
    for (const std::size_t samples : {4, 6, 12, 18, 24, 36}) print_row(samples, 2000, Search::fast);
    fmt::print("\n");
}

}  // namespace gclust::bench

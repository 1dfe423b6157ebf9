#include <gtest/gtest.h>

#include "gclust/compare/compare_partitions.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"
#include "simulate/twelve_variables.hpp"
#include "support/exact_optimum.hpp"

namespace gclust::test {
namespace {

/// The best of all partitions that start with the labels in `partition`.
double best_by_listing(const Matrix& b, Partition& partition) {
    if (partition.module.size() == b.get_row_count()) return compute_reference_modularity(b, partition);
    double best = -1;
    for (Index module = partition.module_count() + 1; module > 0; --module) {
        partition.module.push_back(module);
        best = std::max(best, best_by_listing(b, partition));
        partition.module.pop_back();
    }
    return best;
}

TEST(PaperSimulation, TheOracleEqualsListingEveryPartition) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Table table = select_genes(simulate_twelve_variables({.seed = seed}).table, make_index_range(7));
        const Matrix b = make_modularity_matrix(table, 0.05 * static_cast<double>(seed));
        Partition empty;
        EXPECT_NEAR(find_exact_optimum(b), best_by_listing(b, empty), 1e-12);
    }
}

TEST(PaperSimulation, MmcReachesTheExactOptimumAndThePapersAccuracy) {
    constexpr int draws = 300;
    int optimal = 0;
    double accuracy = 0;
    for (std::uint64_t seed = 1; seed <= draws; ++seed) {
        const Simulation drawn = simulate_twelve_variables({.seed = seed});
        const MmcModules found = cluster_by_mmc(*correlation_source(drawn.table));
        const Matrix b = make_modularity_matrix(drawn.table, found.sigma);
        optimal += compute_reference_modularity(b, found.partition) > find_exact_optimum(b) - 1e-9 ? 1 : 0;
        accuracy += compare_partitions(drawn.truth, found.partition).pair_accuracy / draws;
    }
    EXPECT_GE(optimal, 0.99 * draws);
    EXPECT_NEAR(accuracy, 0.856, 0.015);
}

}  // namespace
}  // namespace gclust::test

#include "gclust/mmc/cluster_by_mmc.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "clustering/mmc/all_pairs.hpp"
#include "simulate/twelve_variables.hpp"
#include "support/exact_optimum.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

MmcModules cluster_table(const Table& table, const MmcOptions& options = {}) {
    return cluster_by_mmc(*correlation_source(table), options);
}

Table read_golub_rows(Index first, Index count) {
    std::vector<Index> rows = make_index_range(count);
    for (Index& row : rows) row += first;
    return select_genes(read_source_table("data/golub.tsv"), rows);
}

/// Checks Q and that no gene would rather be elsewhere, by plain loops over all pairs.
void expect_local_optimum(const Table& table, const MmcModules& found,
                          const std::function<double(double)>& log_weight) {
    const std::size_t genes = table.genes.size(), modules = found.partition.module_count() + 1;
    const std::vector<Index>& module = found.partition.module;
    const auto source = correlation_source(table);
    std::vector<long double> to_module(genes * modules), degree(genes), volume(modules);
    long double total = 0, q = 0;
    for (Index a = 0; a < genes; ++a) {
        for (Index b = 0; b < genes; ++b) {
            const double r = source->compute_exact(a, b);
            const long double weight = a == b || std::isnan(r) ? 0 : std::exp(static_cast<long double>(log_weight(r)));
            for (long double* sum : {&to_module[a * modules + module[b]], &degree[a], &volume[module[a]], &total})
                *sum += weight;
        }
    }
    for (Index a = 0; a < genes; ++a) {
        const auto compute_gain = [&](Index m) {
            return to_module[a * modules + m] / degree[a] - (volume[m] - (m == module[a] ? degree[a] : 0)) / total;
        };
        for (Index m = 1; m < modules; ++m) ASSERT_LT(compute_gain(m) - compute_gain(module[a]), 1e-3) << "gene " << a;
        q += (to_module[a * modules + module[a]] - degree[a] * volume[module[a]] / total) / total;
    }
    EXPECT_NEAR(found.modularity, static_cast<double>(q), 2e-6);
}

void expect_local_optimum(const Table& table, const MmcModules& found) {
    expect_local_optimum(table, found, [&](double r) { return (std::abs(r) - 1) / found.sigma / found.sigma; });
}

TEST(Mmc, SettlesEveryGeneAtAnySigma) {
    const Table table = add_missing_values(read_golub_rows(0, 250), 0.01);
    for_each_simd_target([&] {
        for (double sigma : {0.02, 0.1, 0.6}) expect_local_optimum(table, cluster_table(table, {.sigma = sigma}));
    });
}

TEST(Mmc, IsRightWhereTheAffinityIsDenseAndPairsAreSampled) {
    const Table table = make_block_table({300, 300, 300}, 0.5, 0, 100);
    const MmcModules found = cluster_table(table, {.sigma = 0.3});
    EXPECT_THAT(get_module_sizes(found.partition), testing::ElementsAre(300, 300, 300));
    expect_local_optimum(table, found);
}

TEST(Mmc, SettlesAPoorPartitionThroughTheRoundedScreen) {
    const Table table = read_golub_rows(0, 700);
    const auto source = correlation_source(table);
    ASSERT_NE(&source->get_approximate_source(), source.get());
    const Problem problem = make_problem(*source, source->get_approximate_source(), {}, source->get_usable_genes(), 1);
    for (const double sigma : {0.03, 0.12, 0.4}) {
        // The modules of another sigma, with every seventh gene misplaced.
        std::vector<Index> labels =
            gather_elements(cluster_table(table, {.sigma = 1.2 * sigma}).partition.module, problem.genes);
        for (std::size_t gene = 7; gene < labels.size(); gene += 7) labels[gene] = labels[gene - 1];
        MmcModules found;
        found.sigma = sigma;
        found.modularity = refine_gene_assignments(problem, sigma, labels);
        found.partition =
            make_partition_from_groups(group_by_label(scatter_elements<Index>(labels, problem.genes, 700, 0)), 700);
        expect_local_optimum(table, found);
    }
}

TEST(Mmc, FindsTheBestSigmaAndPartitionOfTwelveVariables) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        const Table table = simulate_twelve_variables({.seed = seed}).table;
        const MmcModules found = cluster_table(table);
        EXPECT_NEAR(found.modularity, find_exact_optimum(make_modularity_matrix(table, found.sigma)), 1e-6) << seed;
        EXPECT_GE(found.modularity, cluster_table(table, {Search::paper}).modularity - 1e-6) << seed;
    }
}

TEST(Mmc, TakesTheHigherOfTwoPeaks) {
    const MmcModules found = cluster_table(read_source_table("tests/forms/missing.tsv"));
    // The other has 0.666, at 0.29.
    EXPECT_LT(found.sigma, 0.05);
    EXPECT_GE(found.modularity, 0.707);
}

TEST(Mmc, ThePublishedSearchEqualsAFullEigendecomposition) {
    const Table table = read_golub_rows(100, 120), expected = read_source_table("tests/expected/published_q.tsv");
    const MmcModules searched = cluster_table(table, {Search::paper});
    ASSERT_EQ(searched.curve.size(), 451U);
    for (std::size_t row = 0; row < expected.genes.size(); ++row) {
        const double sigma = expected.values(row, 0);
        EXPECT_NEAR(searched.curve[std::lround(sigma * 1000) - 50].modularity, expected.values(row, 1), 1e-4) << sigma;
        for_each_simd_target([&] {
            EXPECT_NEAR(cluster_table(table, {Search::paper, sigma}).modularity, expected.values(row, 2), 1e-6)
                << sigma;
        });
    }
    EXPECT_GE(cluster_table(table).modularity, searched.modularity - 1e-7);
}

TEST(Mmc, ThePublishedSearchExtendsItsRange) {
    const MmcModules found = cluster_table(read_source_table("tests/forms/missing.tsv"), {Search::paper});
    EXPECT_LT(found.sigma, 0.05);
    EXPECT_EQ(found.curve.front().sigma, 0.02);
}

TEST(Mmc, CopiesChangeNeitherSigmaNorTheModules) {
    const Table table = read_golub_rows(500, 80);
    std::vector<Index> rows = make_index_range(80);
    rows.resize(140, 7);
    Table copied = select_genes(table, rows);
    for (Index row = 80; row < 140; ++row) {
        copied.genes[row] = "zz" + std::to_string(row);
        for (double& value : copied.values.get_row(row)) value = value * (row - 110.5) + row;
    }
    const MmcModules plain = cluster_table(table), found = cluster_table(copied);
    EXPECT_EQ(found.sigma, plain.sigma);
    EXPECT_EQ(found.copies, 60U);
    EXPECT_EQ(group_by_label(found.partition.module), group_by_label(gather_elements(plain.partition.module, rows)));
    EXPECT_NEAR(found.modularity,
                compute_reference_modularity(make_modularity_matrix(copied, found.sigma), found.partition), 1e-5);
}

TEST(Mmc, CopesWithTablesOfOneProfileOrOnePair) {
    EXPECT_THAT(cluster_table(make_block_table({5}, 1, 0, 9)).partition.module, testing::Each(1));
    EXPECT_THAT(cluster_table(make_noise_table(2, 9)).partition.module, testing::Each(1));
    EXPECT_FALSE(cluster_table(make_noise_table(2, 9), {Search::paper}).sigma_at_limit);
    EXPECT_THAT(cluster_table(make_block_table({5}, 1, 0, 9), {Search::paper}).partition.module, testing::Each(1));
}

TEST(Mmc, LeavesOutAGeneWithoutAnyR) {
    Matrix square(4, 4, 0.5);
    for (Index other = 0; other < 3; ++other) square(3, other) = square(other, 3) = missing;
    const auto source = make_matrix_source(square, make_index_range(4));
    for (const MmcOptions& options :
         {MmcOptions(), MmcOptions{.search = Search::paper}, MmcOptions{.overlap_power = 6}}) {
        EXPECT_THAT(cluster_by_mmc(*source, options).partition.module, testing::ElementsAre(1, 1, 1, 0));
    }
}

TEST(Mmc, NumbersModulesByFallingMeanCorrelation) {
    const MmcModules found = cluster_table(read_golub_rows(0, 200));
    EXPECT_TRUE(std::ranges::is_sorted(std::span(found.coherence.module_mean).subspan(1), std::greater()));
}

TEST(Mmc, TakesThePowerKernelAndSignedCorrelations) {
    const Table table = read_golub_rows(300, 150);
    const auto check_affinity = [&](Affinity affinity, double (*closeness)(double)) {
        for_each_simd_target([&] {
            const MmcModules found = cluster_table(table, {.affinity = affinity});
            expect_local_optimum(table, found, [&](double r) { return closeness(r) / found.sigma / found.sigma; });
        });
    };
    check_affinity({Kernel::gaussian, true}, [](double r) { return r - 1; });
    check_affinity({Kernel::power, false}, [](double r) { return std::log(std::abs(r)); });
    check_affinity({Kernel::power, true}, [](double r) { return std::log((1 + r) / 2); });
}

}  // namespace
}  // namespace gclust::test

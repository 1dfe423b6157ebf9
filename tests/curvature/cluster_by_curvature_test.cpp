#include "gclust/clustering/curvature/cluster_by_curvature.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/resample.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

CurvatureClusters cluster_table_by_curvature(const Table& table, const CurvatureOptions& options = {}) {
    const auto source = correlation_source(table);
    const SignificanceTest test(*source->get_profiles());
    return cluster_by_curvature(*source, correlation_source(shuffle_each_gene(table, 1)).get(), &test, options);
}

TEST(AutomaticCurvature, FindsEqualBlocksAndASingleOne) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        for (const std::vector<std::size_t>& sizes : {std::vector<std::size_t>{30, 30}, {30}, {100}, {10, 10, 10}}) {
            for (std::size_t noise_genes : {0, 200}) {
                EXPECT_EQ(
                    get_module_sizes(
                        cluster_table_by_curvature(make_block_table(sizes, 0.8, noise_genes, 40, seed)).partition),
                    sizes)
                    << seed << ' ' << noise_genes;
            }
        }
    }
}

TEST(AutomaticCurvature, LeavesOneLooseFactorWhole) {
    const auto sizes = get_module_sizes(cluster_table_by_curvature(make_factor_table({600}, 0, 100)).partition);
    EXPECT_THAT(sizes, testing::ElementsAre(testing::Gt(570)));
}

TEST(AutomaticCurvature, ChoosesADenseGraphOfALargeTableByASample) {
    const auto is_near_size = [](std::size_t size) { return testing::AllOf(testing::Ge(size), testing::Le(size + 3)); };
    const CurvatureClusters found = cluster_table_by_curvature(make_block_table({1500, 1400, 1300}, 0.85, 15800, 48));
    EXPECT_THAT(get_module_sizes(found.partition),
                testing::ElementsAre(is_near_size(1500), is_near_size(1400), is_near_size(1300)));
}

TEST(AutomaticCurvature, FindsNothingInNoise) {
    for (std::size_t samples : {6, 12, 128}) {
        const CurvatureClusters found = cluster_table_by_curvature(make_noise_table(500, samples));
        EXPECT_EQ(found.partition.module_count(), 0U);
        EXPECT_TRUE(std::isnan(found.tcor));
    }
}

TEST(Sweep, EachCellEqualsARunAtItsThresholds) {
    const Table table = shuffle_table(add_missing_values(make_block_table({20, 15, 8}, 0.6, 40, 16), 0.03));
    const Sweep sweep = cluster_table_by_curvature(table, {.always_sweep = true}).sweep;
    ASSERT_GT(sweep.points.size(), 300U);
    for (std::size_t i = 0; i < sweep.points.size(); i += 13) {
        const SweepPoint& cell = sweep.points[i];
        const CurvatureClusters single = cluster_table_by_curvature(table, {{.tcor = cell.tcor, .tcurv = cell.tcurv}});
        EXPECT_EQ(sweep.get_clusters(i).module, single.partition.module);
        EXPECT_EQ(cell.links, single.links.size());
        EXPECT_EQ(cell.clusters, single.partition.module_count());
        EXPECT_EQ(cell.genes, table.genes.size() - single.partition.get_members()[0].size());
    }
}

TEST(AutomaticCurvature, HoldsTheThresholdThatIsGiven) {
    const Table table = make_block_table({20, 20}, 0.8, 50, 40);
    const CurvatureClusters by_tcor = cluster_table_by_curvature(table, {{.tcor = 0.613}}),
                            by_tcurv = cluster_table_by_curvature(table, {{.tcurv = 0.35}});
    EXPECT_EQ(by_tcor.tcor, 0.613);
    EXPECT_EQ(by_tcurv.tcurv, 0.35);
    EXPECT_THAT(get_module_sizes(by_tcor.partition), testing::ElementsAre(20, 20));
    EXPECT_THAT(get_module_sizes(by_tcurv.partition), testing::ElementsAre(20, 20));
}

}  // namespace
}  // namespace gclust::test

#include "annotate/block_means.hpp"

#include <gtest/gtest.h>

#include "core/parallel.hpp"
#include "support/figures.hpp"

namespace gclust::test {
namespace {

TEST(BlockMeans, EqualTheMeansOfAllPairsForAnyThreadCount) {
    Table table = PlantedView({150, 200}, 70).table;
    // These two genes share no sample, and so have no r.
    for (std::size_t sample = 0; sample < 24; ++sample) table.values(sample < 12 ? 5 : 300, sample) = missing;
    const auto source = correlation_source(table);
    const std::vector<Index> genes = source->get_usable_genes();
    std::vector<Index> block = make_index_range(genes.size());
    for (Index& position : block) position = (position + 49) / 50;  // the first has one gene, and others span tiles

    for (bool is_signed : {false, true}) {
        Matrix sums(10, 10), counts(10, 10), alone, shared;
        for (std::size_t i = 0; i < genes.size(); ++i) {
            for (std::size_t j = 0; j < genes.size(); ++j) {
                const double r = source->compute_exact(genes[i], genes[j]);
                if (i == j || std::isnan(r)) continue;
                sums(block[i], block[j]) += get_strength(r, is_signed);
                ++counts(block[i], block[j]);
            }
        }
        run_with_threads(1, [&] { alone = compute_block_means(*source, genes, block, is_signed); });
        run_with_threads(4, [&] { shared = compute_block_means(*source, genes, block, is_signed); });
        ASSERT_EQ(alone.get_row_count(), 10);
        EXPECT_TRUE(std::isnan(alone(0, 0)));
        for (std::size_t cell = 1; cell < 100; ++cell) {
            EXPECT_NEAR(alone.values()[cell], sums.values()[cell] / counts.values()[cell], 1e-5);
            EXPECT_EQ(alone.values()[cell], shared.values()[cell]);
        }
    }
}

}  // namespace
}  // namespace gclust::test

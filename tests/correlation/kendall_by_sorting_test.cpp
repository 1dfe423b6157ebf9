#include "correlation/kendall_by_sorting.hpp"

#include <gmock/gmock.h>

#include "gclust/correlation/tiles.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

/// By the definition, over the samples that both genes have.
double compute_reference_tau(const Table& table, Index a, Index b) {
    const double *x = table.values.get_row(a).data(), *y = table.values.get_row(b).data();
    double agreement = 0, x_untied = 0, y_untied = 0;
    for (std::size_t i = 0; i < table.values.get_column_count(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            const double dx = x[i] - x[j], dy = y[i] - y[j];
            if (std::isnan(dx + dy)) continue;
            agreement += (dx * dy > 0) - (dx * dy < 0);
            x_untied += dx != 0;
            y_untied += dy != 0;
        }
    }
    return agreement / std::sqrt(x_untied * y_untied);
}

TEST(KendallBySorting, IsTauBWithTiesAndGaps) {
    // The last uses all four digits of a rank, and the first has too many genes for its taus to be kept.
    for (const auto& [genes, samples] : {std::pair(40, 30), std::pair(6, 300), std::pair(2, 4500)}) {
        Table table = add_missing_values(make_block_table({2}, 0.5, genes - 2, samples), 0.05);
        for (Index gene = 0; gene < table.genes.size(); gene += 2) {
            for (double& value : table.values.get_row(gene)) value = std::round(2 * value);
        }
        const auto source = make_kendall_sorting_source(make_profiles(table, Method::kendall));
        for_each_pair_tile(*source, make_index_range(genes), [&](const Tile& tile) {
            for (Index a = 0; a < tile.rows; ++a) {
                for (Index b = a + 1; b < tile.columns; ++b) {
                    const double expected = compute_reference_tau(table, a, b);
                    EXPECT_NEAR(tile.get_row(a)[b], expected, 1e-6);
                    EXPECT_NEAR(source->compute_exact(b, a), expected, 1e-12);
                }
            }
        });
    }
}

TEST(KendallBySorting, APairThatSharesTooFewSamplesHasNone) {
    Table table = make_noise_table(3, 20);
    std::ranges::fill(table.values.get_row(0).first(8), missing);
    std::ranges::fill(table.values.get_row(1).last(8), missing);
    const auto source = make_kendall_sorting_source(make_profiles(table, Method::kendall));
    EXPECT_TRUE(std::isnan(source->compute_exact(0, 1)));
    EXPECT_NEAR(source->compute_exact(0, 2), compute_reference_tau(table, 0, 2), 1e-12);
}

TEST(KendallBySorting, ItsCountersHoldTheMostSamples) {
    Table table = make_noise_table(3, 65536);
    for (std::size_t sample = 0; sample < table.samples.size(); ++sample) {
        table.values(1, sample) = -table.values(0, sample);
        table.values(2, sample) = sample == 7 ? 1 : 0;
    }
    const auto source = make_kendall_sorting_source(make_profiles(table, Method::kendall));
    EXPECT_DOUBLE_EQ(source->compute_exact(0, 1), -1);
    EXPECT_DOUBLE_EQ(source->compute_exact(2, 2), 1);
}

}  // namespace
}  // namespace gclust::test

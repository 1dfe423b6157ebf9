#include "gclust/simulate/planted_cells.hpp"

#include <gmock/gmock.h>

#include <boost/math/distributions/negative_binomial.hpp>
#include <cmath>
#include <numeric>

#include "gclust/core/error.hpp"
#include "simulate/draw_counts.hpp"

namespace gclust::test {
namespace {

TEST(CellCounts, AreNegativeBinomial) {
    constexpr int draws = 200'000;
    constexpr double mean = 2.5, dispersion = 0.8;
    Random random(1);
    CellCounts counts(1);
    SparseBlock block;
    for (int i = 0; i < draws; ++i) {
        for (std::size_t left = draw_poisson(random, mean); left > 0; --left)
            counts.add_candidate(0, mean * dispersion, random);
        counts.flush_to_block(block);
    }
    const boost::math::negative_binomial expected(1 / dispersion, 1 / (1 + mean * dispersion));
    for (int count = 1; count < 12; ++count) {
        const double times = draws * pdf(expected, count);
        EXPECT_NEAR(std::ranges::count(block.values, count), times, 4 * std::sqrt(times)) << count;
    }
}

TEST(WeightedChoice, FollowsTheWeights) {
    const std::vector<double> weights{5, 0, 1, 30, 14};
    const WeightedChoice choice(weights);
    Random random(1);
    std::vector<double> times(weights.size());
    for (int i = 0; i < 500'000; ++i) ++times[choice.draw_index(random)];
    for (std::size_t i = 0; i < weights.size(); ++i)
        EXPECT_NEAR(times[i], 1e4 * weights[i], 400 * std::sqrt(weights[i]));
}

TEST(PlantedCells, AreTheSameInAnyBlock) {
    const SimulatedCells drawn = plant_cells({.cells = 50, .genes = 1000});
    SparseBlock all, one;
    drawn.table.values.read_columns(0, 50, all);
    drawn.table.values.read_columns(49, 1, one);
    EXPECT_THAT(one.rows, testing::ElementsAreArray(std::span(all.rows).subspan(all.starts[49])));
    EXPECT_THAT(one.values, testing::ElementsAreArray(std::span(all.values).subspan(all.starts[49])));
}

TEST(PlantedCells, FollowTheirSheetAndTheirTruth) {
    const SimulatedCells drawn = plant_cells({.cells = 3000, .genes = 3000, .batches = 1});
    ASSERT_EQ(drawn.truth.module_count(), 14U);
    ASSERT_EQ(drawn.sheet.at(4).name, "usage_9");
    Matrix sums(15, 3000);
    for_each_sparse_block(drawn.table.values, [&](std::size_t first, const SparseBlock& block) {
        for (std::size_t cell = 0; cell < block.get_column_count(); ++cell) {
            for (std::size_t at = block.starts[cell]; at < block.starts[cell + 1]; ++at)
                sums(drawn.truth.module[block.rows[at]], first + cell) += block.values[at];
        }
    });
    const std::vector<double>& depth = drawn.sheet[3].values;
    EXPECT_NEAR(std::reduce(sums.values().begin(), sums.values().end()) / std::reduce(depth.begin(), depth.end()), 1,
                0.005);
    for (Index module = 1; module <= 14; ++module) {
        // The module's counts and the others', where it is in use and where it is not.
        Matrix totals(2, 2);
        for (std::size_t cell = 0; cell < 3000; ++cell) {
            const bool is_on =
                module <= 8 ? drawn.sheet[0].values[cell] == module - 1 : drawn.sheet[module - 5].values[cell] > 0;
            totals(is_on ? 1 : 0, 0) += sums(module, cell);
            totals(is_on ? 1 : 0, 1) += sums(0, cell);
        }
        EXPECT_GT(totals(1, 0) / totals(1, 1), 1.8 * totals(0, 0) / totals(0, 1)) << module;
    }
}

TEST(PlantedCells, NeedEnoughGenes) { EXPECT_THROW(plant_cells({.genes = 50}), UsageError); }

}  // namespace
}  // namespace gclust::test

#include "gclust/correlation/tiles.hpp"

#include <gmock/gmock.h>

#include <atomic>
#include <cmath>
#include <numeric>

#include "core/parallel.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Tiles, ShowEachPairOnceAndNeverShareAGene) {
    for (std::size_t genes : {1, 2, 192, 193, 600, 800}) {
        const auto source = correlation_source(make_noise_table(genes, 4));
        std::vector<std::size_t> partners(genes);
        std::vector<std::atomic<int>> users(genes);
        run_with_threads(4, [&] {
            for_each_pair_tile(*source, source->get_usable_genes(), [&](const Tile& tile) {
                EXPECT_EQ(++users[tile.first_row], 1);
                EXPECT_EQ(++users[tile.first_column], tile.first_row == tile.first_column ? 2 : 1);
                for (std::size_t cell = 0; cell < tile.rows * tile_size; ++cell) {
                    if (std::isnan(tile.values[cell])) continue;
                    ++partners[tile.first_row + cell / tile_size];
                    ++partners[tile.first_column + cell % tile_size];
                }
                --users[tile.first_row];
                --users[tile.first_column];
            });
        });
        EXPECT_THAT(partners, testing::Each(genes - 1));
    }
}

TEST(Tiles, GoInBandsOnLargeInputsWithoutLosingATile) {
    const auto source = correlation_source(make_noise_table(67 * tile_size, 3));
    std::vector<std::atomic<int>> seen(67 * 67);
    for_each_pair_tile(*source, source->get_usable_genes(),
                       [&](const Tile& tile) { ++seen[(tile.first_row * 67 + tile.first_column) / tile_size]; });
    for (std::size_t i = 0; i < seen.size(); ++i) EXPECT_EQ(seen[i], i / 67 <= i % 67 ? 1 : 0);
}

TEST(Tiles, BothWaysShowEachBandAllRowsInOrderRoundACircle) {
    constexpr std::size_t panels = 67, genes = panels * tile_size - 5;
    const auto source = correlation_source(make_noise_table(genes, 3));
    std::vector<std::vector<std::size_t>> met(panels);
    for_each_tile_both_ways(*source, source->get_usable_genes(), [&](const Tile& tile) {
        met[tile.first_column / tile_size].push_back(tile.first_row / tile_size);
        EXPECT_NEAR(tile.get_row(tile.rows - 1)[2],
                    source->compute_exact(tile.first_row + tile.rows - 1, tile.first_column + 2), 1e-6);
        EXPECT_EQ(std::isnan(tile.get_row(2)[2]), tile.first_row == tile.first_column);
    });
    for (const std::vector<std::size_t>& rows : met) {
        ASSERT_EQ(rows.size(), panels);
        for (std::size_t i = 1; i < panels; ++i) ASSERT_EQ(rows[i], (rows[i - 1] + 1) % panels);
    }
}

TEST(Tiles, OfTheScreenAreWithinItsStatedErrors) {
    for (const std::size_t samples : {3, 41, 400}) {
        Table table = make_block_table({2, 100}, 0.9, 100, samples);
        // The largest product that there can be: one sample holds all of two genes.
        table.values(0, 0) = table.values(1, 0) = 1e9;
        const auto source = correlation_source(table);
        const TileSource& screen = source->get_approximate_source();
        for_each_simd_target([&] {
            std::vector<double> squares(202);
            for_each_pair_tile(screen, source->get_usable_genes(), [&](const Tile& tile) {
                for (std::size_t cell = 0; cell < tile.rows * tile_size; ++cell) {
                    if (std::isnan(tile.values[cell])) continue;
                    const std::size_t a = tile.first_row + cell / tile_size, b = tile.first_column + cell % tile_size;
                    const double error = tile.values[cell] - source->compute_exact(a, b);
                    ASSERT_LE(std::abs(error), screen.get_max_error());
                    squares[a] += error * error;
                }
            });
            EXPECT_NEAR(
                std::sqrt(std::reduce(squares.begin(), squares.end()) / (202 * 201 / 2.0)) / screen.get_typical_error(),
                1, 0.2);
        });
    }
    const auto with_a_gap = correlation_source(add_missing_values(make_noise_table(20, 20), 0.05));
    EXPECT_EQ(&with_a_gap->get_approximate_source(), with_a_gap.get());
}

}  // namespace
}  // namespace gclust::test

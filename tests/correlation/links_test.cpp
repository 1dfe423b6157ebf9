#include "gclust/correlation/links.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "correlation/pair_counts.hpp"
#include "correlation/strong_entries.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Links, AreExactlyThePairsThatReachTheThreshold) {
    const Table table = add_missing_values(make_block_table({60, 150}, 0.5, 40, 12), 0.02);
    const auto source = correlation_source(table);
    // Thresholds that float cannot tell from one pair's r.
    const double r = std::abs(compute_reference_correlation(table, 0, 1));
    for (const LinkOptions options : {LinkOptions{r - 1e-11}, {r + 1e-11}, {0.6, true}}) {
        std::vector<std::pair<Index, Index>> expected;
        for (Index a = 0; a < 250; ++a) {
            for (Index b = a + 1; b < 250; ++b) {
                if (get_strength(compute_reference_correlation(table, a, b), options.is_signed) >= options.threshold)
                    expected.emplace_back(a, b);
            }
        }
        for_each_simd_target([&] {
            std::vector<std::pair<Index, Index>> found;
            for (const Link& link : find_links(*source, source->get_usable_genes(), options))
                found.emplace_back(link.a, link.b);
            std::ranges::sort(found);
            EXPECT_EQ(found, expected);
        });
    }
}

TEST(Links, AreAsExactThroughTheScreenOfALongList) {
    const auto source = correlation_source(make_noise_table(16400, 12));
    ASSERT_NE(&select_screening_source(*source, 16400), source.get());
    const LinkOptions options{0.9};
    std::vector<std::size_t> expected(16400), found(16400);
    const std::vector<float> floors(tile_size, 0.899F);
    for_each_pair_tile(*source, source->get_usable_genes(), [&](const Tile& tile) {
        for (std::size_t cell : find_strong_entries(tile, floors.data(), floors.data(), false)) {
            const Index a = tile.first_row + cell / tile_size, b = tile.first_column + cell % tile_size;
            if (std::abs(source->compute_exact(source->get_usable_genes()[a], source->get_usable_genes()[b])) >=
                options.threshold)
                expected[a] += b;
        }
    });
    for (const Link& link : find_links(*source, source->get_usable_genes(), options)) found[link.a] += link.b;
    EXPECT_EQ(found, expected);
}

TEST(Links, TheSampleAndTheEstimateAreFair) {
    const auto source = correlation_source(make_noise_table(1500, 10));
    LinkSampler sampler(1500, {0.7}, 0.01, 1);
    for_each_pair_tile(*source, source->get_usable_genes(), [&](const Tile& tile) { sampler.add(tile); });
    const SampledLinks links = std::move(sampler).finish();
    const auto strong = static_cast<double>(links.strong.size());
    EXPECT_NEAR(static_cast<double>(links.sample.size()), 0.01 * (1500 * 1499 / 2.0 - strong), 400);
    const PairCounts counts(*source, source->get_usable_genes(), false);
    EXPECT_NEAR(counts.count_at_least(0.7) / strong, 1, 0.05);
    EXPECT_NEAR(counts.find_threshold(strong), 0.7, 0.005);
}

}  // namespace
}  // namespace gclust::test

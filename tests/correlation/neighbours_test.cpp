#include "correlation/neighbours.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Neighbours, AreTheStrongestOfEachRow) {
    const Table table = make_noise_table(400, 9);
    const auto source = correlation_source(table);
    for (bool is_signed : {false, true}) {
        const Neighbours found = find_neighbours(*source, source->get_usable_genes(), {5, is_signed});
        for (Index gene = 0; gene < 400; gene += 7) {
            std::vector<std::pair<double, Index>> all;
            for (Index other = 0; other < 400; ++other) {
                if (other != gene)
                    all.emplace_back(-get_strength(compute_reference_correlation(table, gene, other), is_signed),
                                     other);
            }
            std::ranges::sort(all);
            ASSERT_EQ(found[gene].size(), 5U);
            for (std::size_t rank = 0; rank < 5; ++rank) EXPECT_EQ(found[gene][rank].gene, all[rank].second);
        }
    }
}

TEST(Neighbours, MutualOnesMakeOneLink) {
    const auto source = correlation_source(make_noise_table(4, 9));
    EXPECT_EQ(collect_neighbour_links(find_neighbours(*source, source->get_usable_genes(), {10})).size(), 6U);
}

}  // namespace
}  // namespace gclust::test

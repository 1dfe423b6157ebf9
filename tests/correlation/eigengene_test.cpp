#include "correlation/eigengene.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "correlation/project.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(Eigengene, OfTwoGenesIsTheirMean) {
    Table table = make_block_table({2}, 0.5, 0, 25);
    for (double& value : table.values.get_row(1)) value = -value;
    const Profiles profiles = make_profiles(table);
    const Eigengene found = find_eigengene(profiles, profiles.usable);
    const double share = (1 + std::abs(compute_reference_correlation(table, 0, 1))) / 2;
    EXPECT_NEAR(found.variance_explained, share, 1e-9);
    EXPECT_NEAR(found.loadings[0] * found.loadings[1], -share, 1e-9);
}

TEST(Eigengene, IsNotPulledTowardsZeroByGaps) {
    Table table = make_block_table({30}, 0.999, 0, 20);
    const Eigengene whole = find_eigengene(make_profiles(table), make_index_range(30));
    const auto peak = std::ranges::max_element(whole.values) - whole.values.begin();
    for (std::size_t gene = 0; gene < 18; ++gene) table.values(gene, peak) = missing;
    EXPECT_NEAR(find_eigengene(make_profiles(table), make_index_range(30)).values[peak], whole.values[peak], 0.04);
}

TEST(Eigengene, CorrelationsWithItAreOverEachGenesSamples) {
    Table table = add_missing_values(make_block_table({200}, 0.5, 0, 20), 0.1);
    Matrix vector(1, 20);
    make_profiles(make_noise_table(1, 20, 5)).read(0, vector.get_row(0));
    std::ranges::copy(vector.get_row(0), table.values.get_row(0).begin());
    const Profiles profiles = make_profiles(table);
    project_profiles(profiles, vector, [&](Index gene, std::span<const float> r) {
        if (gene == 0) return;
        EXPECT_NEAR(r[0], compute_reference_correlation(table, 0, gene), 1e-5);
        EXPECT_NEAR(correlate_with(profiles, gene, vector.get_row(0)), compute_reference_correlation(table, 0, gene),
                    1e-9);
    });
}

}  // namespace
}  // namespace gclust::test

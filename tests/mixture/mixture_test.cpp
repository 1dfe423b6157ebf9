#include "clustering/mixture/mixture.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <set>

#include "clustering/mixture/proposals.hpp"
#include "clustering/mixture/search.hpp"
#include "simulate/planted_modules.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

/// A model of one table, with an empty mixture.
struct MixtureFixture {
    explicit MixtureFixture(const Table& table) : profiles(make_profiles(table)) {}

    Profiles profiles;
    JointModel model{std::array<const Profiles*, 1>{&profiles}, {}};
    Proposals proposals{model, false, {}, {}};
    Mixture mixture{model, std::vector<bool>(model.get_rows().genes.size(), true), {}, {}};

    /// The rows of the genes from `first` to before `last`, with positive signs.
    std::vector<SeedGene> make_group(Index first, Index last) const {
        std::vector<SeedGene> group;
        const std::vector<Index>& genes = model.get_rows().genes;
        for (Index row = 0; row < genes.size(); ++row) {
            if (genes[row] >= first && genes[row] < last) group.push_back({row, 1});
        }
        return group;
    }
};

TEST(Mixture, ReassigningLowersNoGenesFit) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        MixtureFixture fixture(
            plant_modules({.genes = 600, .samples = 40, .modules = 6, .twins = 0, .seed = seed}).table);
        Mixture& mixture = fixture.mixture;
        ASSERT_GT(mixture.add_modules(fixture.proposals.propose_modules(mixture.get_assignments())), 0U);
        std::size_t move_count = 0;
        for (int iteration = 0; iteration < 4; ++iteration) {
            mixture.refit_modules();
            const std::vector<GeneAssignment> before = mixture.get_assignments();
            move_count += mixture.reassign_rows();
            for (std::size_t row = 0; row < before.size(); ++row)
                ASSERT_GE(mixture.get_assignments()[row].fit, before[row].fit - 1e-4) << seed << ' ' << row;
        }
        EXPECT_GT(move_count, 100U);
    }
}

TEST(Mixture, PruningMergesTheHalvesOfAModuleAndRemovesNoise) {
    MixtureFixture fixture(make_block_table({40, 40}, 0.6, 600, 50));
    Mixture& mixture = fixture.mixture;
    mixture.add_modules({fixture.make_group(0, 20), fixture.make_group(20, 40), fixture.make_group(40, 80),
                         fixture.make_group(100, 110)});
    for (int iteration = 0; iteration < 3; ++iteration) {
        mixture.refit_modules();
        mixture.reassign_rows();
        mixture.prune_modules();
    }
    mixture.refit_modules();
    EXPECT_THAT(get_module_sizes({mixture.get_labels()}),
                testing::ElementsAre(testing::AllOf(testing::Ge(38), testing::Le(42)),
                                     testing::AllOf(testing::Ge(38), testing::Le(42))));
}

TEST(Proposals, AreDisjointGroupsWithinBlocksAndCoverEachBlock) {
    constexpr Index block_size = 15, block_count = 3;
    MixtureFixture fixture(make_block_table({block_size, block_size, block_size}, 0.8, 600, 50));
    std::set<Index> rows, blocks;
    for (const std::vector<SeedGene>& group : fixture.proposals.propose_modules(fixture.mixture.get_assignments())) {
        const Index block = fixture.model.get_rows().genes[group.front().row] / block_size;
        blocks.insert(block);
        for (const SeedGene& member : group) {
            EXPECT_TRUE(rows.insert(member.row).second);
            if (block < block_count) {
                EXPECT_EQ(member.sign, 1);
            }
        }
    }
    EXPECT_THAT(blocks, testing::IsSupersetOf({0, 1, 2}));
    EXPECT_LE(blocks.size(), block_count + 2U);
}

TEST(Search, ReportsWhetherItConverged) {
    const Profiles profiles = make_profiles(make_block_table({30, 30}, 0.8, 200, 40));
    const std::array cohorts{&profiles};
    EXPECT_TRUE(search_modules(cohorts, 1, {}, {}, {}).converged);
    EXPECT_FALSE(search_modules(cohorts, 1, {}, {.max_iterations = 1}, {}).converged);
}

}  // namespace
}  // namespace gclust::test

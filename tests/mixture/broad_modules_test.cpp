#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "clustering/mixture/member_rules.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"
#include "gclust/simulate/nuisance.hpp"
#include "simulate/designed_experiment.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

Modules search_table(const Table& table, const ModuleOptions& options = {}) {
    return find_modules(*correlation_source(table), options);
}

Simulation draw_experiment(std::size_t samples, std::uint64_t seed) {
    return simulate_designed_experiment(
        {.genes = 1500, .samples = samples, .modules = 3, .noise = 0.9, .twins = 0, .seed = seed});
}

/// The largest fraction of `genes` that lies in one module, and that module.
std::pair<double, Index> find_main_module(const Partition& partition, const std::vector<Index>& genes) {
    std::map<Index, double> fractions{{0, 0}};
    for (Index gene : genes) {
        if (partition.module[gene] != 0) fractions[partition.module[gene]] += 1.0 / static_cast<double>(genes.size());
    }
    const auto best = std::ranges::max_element(fractions, {}, [](const auto& entry) { return entry.second; });
    return {best->second, best->first};
}

std::vector<Index> list_genes_with_prefix(const Table& table, std::string_view prefix) {
    std::vector<Index> genes = make_index_range(table.genes.size());
    std::erase_if(genes, [&](Index gene) { return !table.genes[gene].starts_with(prefix); });
    return genes;
}

TEST(BroadModules, ATreatmentIsOneBroadModuleBesideTheSpecificOnes) {
    for (std::uint64_t seed = 1; seed <= 3; ++seed) {
        const Simulation drawn = draw_experiment(40, seed);
        const Modules found = search_table(drawn.table);
        const auto truth = drawn.truth.get_members();
        const auto [fraction, module] = find_main_module(found.partition, truth.back());
        EXPECT_GT(fraction, 0.9) << seed;
        EXPECT_EQ(found.modules[module].kind, ModuleKind::broad) << seed;
        EXPECT_EQ(std::ranges::count(found.modules, ModuleKind::broad, &FoundModule::kind), 1) << seed;
        for (Index planted = 1; planted + 1 < truth.size(); ++planted)
            EXPECT_EQ(found.modules[find_main_module(found.partition, truth[planted]).second].kind,
                      ModuleKind::specific)
                << seed;
    }
}

TEST(BroadModules, SignedSearchSeparatesTheInducedAndTheRepressedGenes) {
    const Modules found = search_table(draw_experiment(24, 4).table, {.is_signed = true});
    EXPECT_EQ(std::ranges::count(found.modules, ModuleKind::broad, &FoundModule::kind), 2);
    EXPECT_THAT(found.sign, testing::Not(testing::Contains(-1)));
}

TEST(BroadModules, ATableOfResponsiveGenesAloneIsAModule) {
    const Simulation drawn = draw_experiment(24, 5);
    const std::vector<Index> responsive = drawn.truth.get_members().back();
    const Table table{gather_elements(drawn.table.genes, responsive), drawn.table.samples,
                      MatrixView(drawn.table.values).read(responsive)};
    EXPECT_GT(find_main_module(search_table(table).partition, make_index_range(responsive.size())).first, 0.9);
}

TEST(BroadModules, TightModulesOfATimeCourseStayApart) {
    const Table table = read_source_table("tests/cases/design.tsv");
    const Modules found = search_table(table);
    std::set<Index> modules;
    for (const std::string_view prefix : {"m1_", "m2_", "m3_"}) {
        const auto [fraction, module] = find_main_module(found.partition, list_genes_with_prefix(table, prefix));
        EXPECT_GT(fraction, 0.9) << prefix;
        modules.insert(module);
    }
    EXPECT_EQ(modules.size(), 3U);
}

TEST(BroadModules, FiveFeaturesOfASmallPanelAreOneModule) {
    const Table table = read_source_table("tests/cases/small_panel.tsv");
    const auto members = search_table(table).partition.get_members();
    ASSERT_EQ(members.size(), 2U);
    EXPECT_EQ(members[1], list_genes_with_prefix(table, "m1_"));
}

TEST(BroadModules, NoneInDuplicatesPairsUnevenSpreadsOrBesideAnOutlier) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        for (const Nuisance nuisance : {Nuisance::replicates, Nuisance::paired, Nuisance::uneven}) {
            Table table = make_noise_table(1500, 24, seed);
            add_nuisance(table.values, nuisance, seed);
            EXPECT_EQ(search_table(table).partition.module_count(), 0U) << seed << ' ' << static_cast<int>(nuisance);
        }
        Table table = make_noise_table(1500, 16, seed);
        for (std::size_t gene = 0; gene < table.genes.size(); ++gene) table.values(gene, 3) *= 8;
        EXPECT_EQ(search_table(table).partition.module_count(), 0U) << seed;
    }
}

TEST(BroadModules, AConsensusNeedsTheSameGenesToRespond) {
    // The shifts depend on the seed alone, so these two cohorts have the same responsive genes.
    const Simulation first = simulate_designed_experiment(
                         {.genes = 1500, .samples = 24, .noise = 1, .twins = 0, .cohort = 1}),
                     second = simulate_designed_experiment(
                         {.genes = 1500, .samples = 24, .noise = 1, .twins = 0, .cohort = 2}),
                     unrelated = simulate_designed_experiment(
                         {.genes = 1500, .samples = 24, .noise = 1, .twins = 0, .seed = 2});
    const Profiles a = make_profiles(first.table), b = make_profiles(second.table), c = make_profiles(unrelated.table);
    const Modules shared = find_consensus(std::array{&a, &b}, 2);
    const auto [fraction, module] = find_main_module(shared.partition, first.truth.get_members().back());
    EXPECT_GT(fraction, 0.9);
    EXPECT_EQ(shared.modules[module].kind, ModuleKind::broad);
    EXPECT_EQ(find_consensus(std::array{&a, &c}, 2).partition.module_count(), 0U);
}

TEST(MemberRules, MembersFollowTheirEigengeneAndCloseGenesAreAssigned) {
    const Table table = read_source_table("data/golub.tsv");
    const Modules found = search_table(table);
    const double min_membership = compute_min_membership(table.samples.size(), {});
    for (Index gene = 0; gene < table.genes.size(); ++gene) {
        if (found.partition.module[gene] != 0) {
            EXPECT_GE(found.membership[gene], min_membership) << table.genes[gene];
        } else {
            EXPECT_LT(found.next_membership[gene], 0.8) << table.genes[gene];
        }
    }
}

TEST(MemberRules, TheWeakestMembershipFallsWithTheSampleCount) {
    // R: tanh(2 / sqrt(n - 3))
    EXPECT_NEAR(compute_min_membership(103, {}), 0.1973753, 1e-6);
    EXPECT_NEAR(compute_min_membership(403, {}), 0.0996680, 1e-6);
    EXPECT_DOUBLE_EQ(compute_min_membership(12, {}), Hyperparameters().min_correlation);
}

}  // namespace
}  // namespace gclust::test

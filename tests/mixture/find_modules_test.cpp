#include "gclust/clustering/mixture/find_modules.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <ranges>

#include "core/random.hpp"
#include "core/resample.hpp"
#include "gclust/compare/compare_partitions.hpp"
#include "gclust/simulate/nuisance.hpp"
#include "simulate/planted_modules.hpp"
#include "support/files.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;

Modules find_table_modules(const Table& table, const ModuleOptions& options = {}, Method method = Method::pearson) {
    return find_modules(*correlation_source(table, method), options);
}

Partition select_specific_modules(const Modules& found) {
    std::vector<std::vector<Index>> groups;
    for (const auto& [module, genes] : std::views::zip(found.modules, found.partition.get_members())) {
        if (module.kind == ModuleKind::specific) groups.push_back(genes);
    }
    return make_partition_from_groups(groups, found.partition.module.size());
}

TEST(FindModules, FindsEqualBlocksAndASingleOneAndLeavesNoiseOut) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        for (const std::vector<std::size_t>& sizes : {std::vector<std::size_t>{30, 30}, {12}, {100}, {10, 10, 10}}) {
            for (std::size_t noise_genes : {0, 200}) {
                // One of the noise genes may fit by chance.
                const auto is_about = testing::Truly([&](const auto& pair) {
                    return std::get<0>(pair) - std::get<1>(pair) <= (noise_genes > 0 ? 1 : 0);
                });
                EXPECT_THAT(
                    get_module_sizes(find_table_modules(make_block_table(sizes, 0.8, noise_genes, 30, seed)).partition),
                    testing::Pointwise(is_about, sizes))
                    << seed << ' ' << noise_genes;
            }
        }
    }
}

TEST(FindModules, FindsNoneInNoiseTwinsOrAShuffledTable) {
    for (std::size_t samples : {3, 6, 12, 128})
        EXPECT_EQ(find_table_modules(make_noise_table(500, samples)).partition.module_count(), 0U) << samples;
    EXPECT_EQ(
        find_table_modules(plant_modules({.genes = 1500, .noise = 1, .twins = 0.1}).table).partition.module_count(),
        0U);
    EXPECT_EQ(find_table_modules(shuffle_each_gene(read_source_table("data/golub.tsv"), 1)).partition.module_count(),
              0U);
}

TEST(FindModules, ShattersNoModuleInManySamples) {
    EXPECT_THAT(get_module_sizes(find_table_modules(make_factor_table({25, 25}, 0, 500)).partition),
                ElementsAre(25, 25));
    EXPECT_THAT(get_module_sizes(find_table_modules(make_factor_table({200}, 0, 300)).partition), ElementsAre(200));
    EXPECT_THAT(get_module_sizes(find_table_modules(make_factor_table({2000}, 0, 60)).partition),
                ElementsAre(testing::Gt(1900)));
}

TEST(FindModules, FindsManySmallModules) {
    const std::vector<std::size_t> sizes(40, 5);
    EXPECT_EQ(get_module_sizes(find_table_modules(make_factor_table(sizes, 200, 1000)).partition), sizes);
}

TEST(FindModules, FusesNoneUnderAFactorThatAllGenesShare) {
    for (std::size_t noise_genes : {0, 500}) {
        Table table = make_factor_table(std::vector<std::size_t>(20, 40), noise_genes, 100);
        const Matrix shared = make_noise_table(1, 100, 9).values;
        for (std::size_t i = 0; i < table.values.values().size(); ++i)
            table.values.values()[i] += 0.8 * shared(0, i % 100);
        EXPECT_THAT(get_module_sizes(select_specific_modules(find_table_modules(table))),
                    testing::AllOf(testing::SizeIs(20), testing::Each(testing::Lt(50))));
    }
}

TEST(FindModules, RecoversPlantedModulesInRelatedSamples) {
    for (Nuisance nuisance : {Nuisance::uneven, Nuisance::replicates, Nuisance::time, Nuisance::batches}) {
        const std::size_t samples = nuisance == Nuisance::replicates ? 120 : 60;
        double mean_f1 = 0;
        for (std::uint64_t seed = 1; seed <= 4; ++seed) {
            Simulation planted = plant_modules({.genes = 1200, .samples = samples, .modules = 8, .seed = seed});
            add_nuisance(planted.table.values, nuisance, seed);
            mean_f1 += compare_partitions(planted.truth, find_table_modules(planted.table).partition).pair_f1 / 4;
        }
        EXPECT_GT(mean_f1, 0.88) << static_cast<int>(nuisance);
    }
}

TEST(FindModules, FindsLargeLooseModulesInFewSamples) {
    Simulation planted = plant_modules({.genes = 300, .samples = 30, .modules = 4});
    EXPECT_GT(compare_partitions(planted.truth, find_table_modules(planted.table).partition).pair_f1, 0.75);
    // And with one sample far off.
    for (std::size_t gene = 0; gene < 300; ++gene) planted.table.values(gene, 0) += gene % 2 == 0 ? 4 : -4;
    EXPECT_GT(compare_partitions(planted.truth, find_table_modules(planted.table).partition).pair_f1, 0.7);
}

TEST(FindModules, RecoversPlantedModulesInMoreSamplesThanGenes) {
    for (std::uint64_t seed : {1, 2}) {
        const Simulation planted = plant_modules({.genes = 300, .samples = 1200, .modules = 6, .seed = seed});
        EXPECT_GT(compare_partitions(planted.truth, find_table_modules(planted.table).partition).pair_f1, 0.97) << seed;
    }
}

TEST(FindModules, NamesChangeNothingAndAFewGenesLittle) {
    const Table golub = read_source_table("data/golub.tsv");
    const Modules found = find_table_modules(golub);
    Table renamed = golub;
    Random(1).shuffle(renamed.genes);
    Random(2).shuffle(renamed.samples);
    EXPECT_EQ(find_table_modules(renamed).partition.module, found.partition.module);

    std::vector<Index> kept = make_index_range(golub.genes.size());
    std::erase_if(kept, [](Index gene) { return gene % 50 == 0; });
    const Modules fewer = find_table_modules(select_genes(golub, kept));
    EXPECT_GT(compare_partitions({gather_elements(select_specific_modules(found).module, kept)},
                                 select_specific_modules(fewer))
                  .ari,
              0.8);
    // Broad modules have no sharp edge.
    EXPECT_GT(compare_partitions({gather_elements(found.partition.module, kept)}, fewer.partition).ari, 0.7);
}

TEST(FindModules, FindsSmallModulesBeyondAllPairs) {
    const auto members = find_table_modules(make_block_table({600, 8, 8, 5}, 0.8, 34000, 40)).partition.get_members();
    ASSERT_EQ(members.size(), 5U);
    EXPECT_THAT(members[1], testing::IsSupersetOf(make_index_range(600)));
    EXPECT_THAT(members[4], testing::IsSupersetOf({616, 617, 618, 619, 620}));
}

TEST(FindModules, FindsFourTightGenesAmongThousands) {
    for (std::size_t samples : {24, 60}) {
        for (std::uint64_t seed = 1; seed <= 3; ++seed) {
            const auto members =
                find_table_modules(make_block_table({4}, 0.95, 2000, samples, seed)).partition.get_members();
            ASSERT_EQ(members.size(), 2U) << samples << ' ' << seed;
            // One of so many noise genes may fit too.
            EXPECT_THAT(members[1],
                        testing::AllOf(testing::IsSupersetOf({0, 1, 2, 3}), testing::SizeIs(testing::Le(5))));
        }
    }
}

TEST(FindModules, KeepsATightGroupOutOfTheLargeModuleThatItLeansOn) {
    Table table = make_block_table({5, 300}, 0.999, 0, 100);
    const Matrix loose = make_noise_table(305, 100, 9).values;
    for (std::size_t sample = 0; sample < 100; ++sample) {
        for (std::size_t gene = 0; gene < 5; ++gene) table.values(gene, sample) += 0.6 * table.values(5, sample);
        for (std::size_t gene = 5; gene < 305; ++gene) table.values(gene, sample) += loose(gene, sample);
    }
    EXPECT_THAT(get_module_sizes(find_table_modules(table).partition), ElementsAre(300, 5));
    EXPECT_THAT(get_module_sizes(find_table_modules(table, {.min_size = 6}).partition), ElementsAre(305));
}

TEST(FindModules, KeepsRelatedModulesApart) {
    Table table = make_block_table({60, 20}, 0.7, 0, 100);
    const Matrix shared = make_noise_table(1, 100, 9).values;
    for (std::size_t i = 0; i < 8000; ++i) table.values.values()[i] += 0.7 * shared(0, i % 100);
    EXPECT_THAT(get_module_sizes(find_table_modules(table).partition), ElementsAre(60, 20));
}

TEST(FindModules, FindsGenesThatAreOnOrOff) {
    // Sex-linked probes, and the markers of three samples.
    for (const auto& [genes, on] : {std::pair<std::size_t, std::size_t>{4, 8}, {30, 3}}) {
        Table table = make_noise_table(2000, 16);
        for (std::size_t gene = 0; gene < genes; ++gene) {
            for (double& value : table.values.get_row(gene).first(on)) value += 20;
        }
        const auto members = find_table_modules(table).partition.get_members();
        ASSERT_EQ(members.size(), 2U);
        EXPECT_THAT(members[1], testing::IsSupersetOf(make_index_range(genes)));
        EXPECT_LE(members[1].size(), genes + 3);
    }
}

TEST(FindModules, OneNoisySampleMakesNoModule) {
    for (double inflation : {4, 6, 30}) {
        Table table = make_block_table({30}, 0.8, 500, 40);
        for (std::size_t gene = 0; gene < 530; ++gene) table.values(gene, 0) *= inflation;
        EXPECT_THAT(get_module_sizes(find_table_modules(table).partition), ElementsAre(30)) << inflation;
    }
}

TEST(FindModules, ExactCopiesOfNoiseAreNoModule) {
    std::vector<Index> rows = make_index_range(450);
    for (Index& row : rows) row = row < 300 ? row : row % 50;
    EXPECT_EQ(find_table_modules(select_genes(make_noise_table(300, 20), rows)).partition.module_count(), 0U);
}

TEST(FindModules, AHigherResolutionGivesMoreModules) {
    const Table golub = read_source_table("data/golub.tsv");
    EXPECT_GT(find_table_modules(golub, {.resolution = 5}).partition.module_count(),
              find_table_modules(golub, {.resolution = 1}).partition.module_count() + 5);
}

TEST(FindModules, MirrorImagesAreOneModuleUnlessSigned) {
    Table table = make_block_table({20}, 0.8, 0, 30);
    for (double& value : table.values.values().subspan(10 * 30)) value = -value;
    const Modules found = find_table_modules(table);
    EXPECT_THAT(get_module_sizes(found.partition), ElementsAre(20));
    for (std::size_t gene = 0; gene < 20; ++gene) EXPECT_EQ(found.sign[gene] * found.sign[0], gene < 10 ? 1 : -1);
    EXPECT_THAT(get_module_sizes(find_table_modules(table, {.is_signed = true}).partition), ElementsAre(10, 10));
}

TEST(FindModules, ShowsBothModulesOfAGeneInBetween) {
    Table table = make_block_table({20, 20}, 0.95, 1, 100);
    for (std::size_t sample = 0; sample < 100; ++sample)
        table.values(40, sample) = table.values(0, sample) + table.values(20, sample);
    const Modules found = find_table_modules(table);
    EXPECT_THAT((std::vector{found.partition.module[40], found.next_module[40]}), testing::UnorderedElementsAre(1, 2));
    EXPECT_EQ(found.core[40], 0U);
    EXPECT_EQ(std::ranges::count(found.core, 1U), 40);
    EXPECT_NEAR(found.membership[40], 0.7, 0.12);
    EXPECT_NEAR(found.next_membership[40], 0.7, 0.12);
    EXPECT_NEAR(found.modules[2].variance_explained, 0.95, 0.03);
}

TEST(FindModules, WorksWithGapsAndEveryMethod) {
    const Table table = add_missing_values(make_block_table({40, 25, 12}, 0.8, 100, 50), 0.05);
    for (Method method : {Method::pearson, Method::spearman, Method::kendall, Method::bicor}) {
        EXPECT_THAT(get_module_sizes(find_table_modules(table, {}, method).partition), ElementsAre(40, 25, 12));
    }
}

TEST(FindModules, RecoversPlantedFamilies) {
    const Simulation planted = plant_modules({.seed = 11});
    const Partition found = find_table_modules(planted.table).partition;
    EXPECT_EQ(found.module_count(), 20U);
    Matrix shared(found.module_count() + 1, 21);
    for (std::size_t gene = 0; gene < found.module.size(); ++gene)
        ++shared(found.module[gene], planted.truth.module[gene]);
    double right = shared(0, 0);
    for (std::size_t module = 1; module < shared.get_row_count(); ++module)
        right += std::ranges::max(shared.get_row(module).subspan(1));
    EXPECT_GT(right / 3000, 0.95);
}

TEST(FindModules, FindsTheThreeModulesOfTheSmallTables) {
    const std::string key = read_file(get_source_path("tests/forms/modules.tsv"));
    std::vector<Index> truth;
    for (const std::string& module : get_tsv_column(key, "module")) truth.push_back(std::stoul(module));
    for (const std::string name :
         {"clean", "missing", "counts", "edge/constant_gene", "edge/all_missing_gene", "edge/all_missing_sample",
          "edge/salmon_fractional", "edge/offset_1e9", "edge/tiny_1e-30"}) {
        const Table table = read_source_table("tests/forms/" + name + ".tsv");
        const Partition found = find_table_modules(table).partition;
        std::vector<Index> modules;
        for (const std::string& gene : get_tsv_column(key, "gene"))
            modules.push_back(found.module[std::ranges::find(table.genes, gene) - table.genes.begin()]);
        EXPECT_EQ(group_by_label(modules), group_by_label(truth)) << name;
        EXPECT_THAT(get_module_sizes(found), ElementsAre(12, 12, 12)) << name;
    }
}

}  // namespace
}  // namespace gclust::test

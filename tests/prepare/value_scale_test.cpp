#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>
#include <string>

#include "gclust/analysis/modules.hpp"
#include "prepare/draw_measurements.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;

Partition find_partition(const Table& table) { return analysis::modules(table, {}).modules.partition; }

Table add_one_and_take_log2(const Table& table) {
    return map_values(table, [](double x) { return std::log2(x + 1); });
}

Table replace_missing_by_zero(const Table& table) {
    return map_values(table, [](double x) { return std::isnan(x) ? 0 : x; });
}

using NullGenerator = Table (*)(const Table& normal);
const std::map<std::string, NullGenerator> null_generators{
    {"log_counts", [](const Table& normal) { return add_one_and_take_log2(draw_rna_counts(normal, false, 1)); }},
    {"log_cpm",
     [](const Table& normal) {
         return add_one_and_take_log2(divide_by_totals(draw_rna_counts(normal, true, 1), 1e6));
     }},
    {"voom",
     [](const Table& normal) {
         return map_values(divide_by_totals(draw_rna_counts(normal, true, 1), 1e6, 0.5),
                           [](double x) { return std::log2(x); });
     }},
    {"protein_logs", [](const Table& normal) { return draw_protein_logs(normal, 0.3, 1); }},
    {"protein_imputed", [](const Table& normal) { return impute_as_perseus(draw_protein_logs(normal, 0.7, 1), 1); }},
    {"protein_logs_with_zeros",
     [](const Table& normal) { return replace_missing_by_zero(draw_protein_logs(normal, 0.3, 1)); }},
    {"protein_with_zeros",
     [](const Table& normal) {
         return replace_missing_by_zero(
             map_values(draw_protein_logs(normal, 0.3, 1), [](double x) { return std::round(std::exp2(x)); }));
     }},
    {"qpcr_cycles", [](const Table& normal) {
         return draw_logs(normal, [](Random& random) { return 18 + 15 * random.draw_uniform(); }, 0.6, 0.6, 0.5, 1);
     }}};

TEST(ValueScale, IndependentGenesWithTechnicalArtefactsGiveNoModule) {
    for (const std::size_t sample_count : {24, 100}) {
        const Table normal = make_noise_table(1500, sample_count);
        for (const auto& [name, generate] : null_generators)
            EXPECT_THAT(get_module_sizes(find_partition(generate(normal))), IsEmpty()) << name << ' ' << sample_count;
    }
}

TEST(ValueScale, PlantedModulesAreFoundDespiteTheSameArtefacts) {
    const Table normal = make_block_table({80, 80}, 0.9, 1340, 24);
    for (const auto& [name, generate] : null_generators) {
        const Table table = generate(normal);
        const auto members = find_partition(table).get_members();
        ASSERT_GE(members.size(), 3) << name;
        // Up to half of the planted genes are near or under the detection limit.
        for (const Index module : {1, 2}) {
            std::vector<std::size_t> block_counts(3);
            for (const Index gene : members[module])
                ++block_counts[table.genes[gene] < normal.genes[80]    ? 0
                               : table.genes[gene] < normal.genes[160] ? 1
                                                                       : 2];
            EXPECT_GE(std::max(block_counts[0], block_counts[1]), std::max<std::size_t>(40, members[module].size() - 2))
                << name;
        }
    }
}

TEST(ValueScale, ThePartitionDoesNotDependOnTheUnit) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        const Table normal = make_block_table({40, 40, 40}, 0.8, 280, 30, seed);
        const Table proteins =
            map_values(draw_protein_logs(normal, 0.3, seed), [](double x) { return std::exp2(x - 24); });
        for (const Table& table :
             {proteins, replace_missing_by_zero(proteins), divide_by_totals(draw_taxon_counts(normal, seed), 100)}) {
            const Partition expected = find_partition(table);
            // Members at the detection limit may form a small module of their own.
            EXPECT_GE(expected.module_count(), 3);
            for (const double factor : {1e-6, 1e6})
                EXPECT_EQ(find_partition(map_values(table, [&](double x) { return factor * x; })).module,
                          expected.module);
        }
    }
}

TEST(ValueScale, RelativeAbundancesGiveThePlantedModules) {
    const Table normal = make_block_table(std::vector<std::size_t>(10, 40), 0.64, 200, 60);
    EXPECT_EQ(find_partition(divide_by_totals(draw_taxon_counts(normal, 1), 1)).module_count(), 10);
}

TEST(ValueScale, IntegerPercentagesPlaceAllPlantedSites) {
    const Table percentages = draw_percentages(make_block_table({40, 40, 40}, 0.64, 480, 60), 1);
    const Partition partition = find_partition(map_values(percentages, [](double x) { return std::round(x); }));
    EXPECT_EQ(partition.module_count(), 3);
    EXPECT_EQ(std::ranges::count(std::span(partition.module).first(120), 0), 0);
}

/// Runs a command on a file of tests/cases, whose genes are named by their planted module, as in m1_7 and bg_12.
struct CaseRun {
    ProcessResult result;
    std::map<std::string, std::multiset<std::string>> modules;  // by the prefix of the gene's name

    CaseRun(const std::string& command, const std::string& file)
        : result(Scratch().run(command + ' ' + get_source_path("tests/cases/" + file))) {
        const auto genes = get_tsv_column(result.out, "gene"), labels = get_tsv_column(result.out, "module");
        for (std::size_t i = 0; i < genes.size(); ++i)
            modules[genes[i].substr(0, genes[i].find_last_not_of("0123456789") + 1)].insert(labels[i]);
    }

    void expect_two_planted_modules() {
        EXPECT_THAT(modules["m1_"], testing::Each("1"));
        EXPECT_THAT(modules["m2_"], AllOf(testing::Not(IsEmpty()), testing::Each("2")));
        EXPECT_GE(modules["bg_"].count("0") + 2, modules["bg_"].size());
    }
};

TEST(ValueScale, SmallIntensitiesAreIntensities) {
    CaseRun run("gclust modules", "small_units.tsv");
    run.expect_two_planted_modules();
    EXPECT_THAT(run.result.err, HasSubstr("as intensities"));
}

TEST(ValueScale, EmptyChannelsAreLeftOutByName) {
    CaseRun run("gclust modules", "blanks.tsv");
    run.expect_two_planted_modules();
    EXPECT_THAT(run.result.err, AllOf(HasSubstr("as intensities"), HasSubstr(": TMT_134C, TMT_135N\n")));
}

TEST(ValueScale, ProteinsOfOneSmallGroupFormAModule) {
    CaseRun("gclust modules", "on_off.tsv").expect_two_planted_modules();
}

TEST(ValueScale, RowsThatDifferOnlyByRoundingAreFlat) {
    CaseRun run("gclust mmc", "rounding_flat.tsv");
    EXPECT_EQ(run.modules["bg_flat"].count("0"), 6);
    EXPECT_THAT(run.result.err, HasSubstr("6 genes (flat)"));
}

TEST(ValueScale, ATableOfTaxaIsTestedAsBulkSamples) {
    const std::string stem = get_source_path("tests/cases/sparse_bulk");
    const ProcessResult result = Scratch().run("gclust traits " + stem + "_modules.tsv --expression " + stem +
                                               ".tsv --samples " + stem + "_samples.csv --trait pH");
    ASSERT_EQ(get_tsv_column(result.out, "module").at(0), "1");
    EXPECT_LT(get_tsv_numbers(result.out, "q").at(0), 1e-10);
}

TEST(ValueScale, AnExtractedModuleKeepsItsFactor) {
    const Scratch scratch;
    const Table normal = make_block_table({150}, 0.8, 450, 30);
    scratch.write("counts.tsv", to_tsv(draw_rna_counts(normal, false, 1)));
    const ProcessResult result = scratch.run(
        "gclust modules counts.tsv | gclust extract --module 1 --expression counts.tsv | tee module.tsv | gclust "
        "modules");
    const auto labels = get_tsv_column(result.out, "module");
    EXPECT_GE(labels.size(), 100);
    EXPECT_GE(std::ranges::count(labels, "1"), 0.9 * static_cast<double>(labels.size()));
    EXPECT_THAT(result.err, testing::Not(HasSubstr("as logs")));
}

}  // namespace
}  // namespace gclust::test

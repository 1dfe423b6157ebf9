// Names and labels as other tools write them, from the file to the result.

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

ProcessResult run_in_cases(const std::string& script) {
    return Scratch().run("cd '" + get_source_path("tests/cases/open") + "' && " + script);
}

std::vector<std::string> find_best_sets(const std::string& arguments) {
    const ProcessResult result = run_in_cases("gclust enrich --top 1 --fdr 0.001 " + arguments);
    EXPECT_EQ(result.status, 0) << result.err;
    return get_tsv_column(result.out, "set");
}

TEST(SideFileCases, MinusOneIsNoModule) {
    const ProcessResult result = run_in_cases("gclust enrich unassigned.csv --sets unassigned.gmt");
    EXPECT_THAT(result.err, HasSubstr("2 modules"));
    EXPECT_THAT(get_tsv_column(result.out, "module"), AllOf(testing::Contains("2"), testing::Each(testing::Ne("-1"))));
}

TEST(SideFileCases, SetColumnSelectsTheSets) {
    const std::string arguments = "set_column_modules.tsv --sets set_column.tsv";
    EXPECT_THAT(find_best_sets(arguments + " --set-column Process"), ElementsAre("process_1", "process_2"));
    EXPECT_THAT(run_in_cases("gclust enrich " + arguments).err,
                AllOf(HasSubstr("(Family, Process)"), HasSubstr("--set-column")));
}

TEST(SideFileCases, TheFirstUniProtAliasIsTheSymbol) {
    EXPECT_THAT(find_best_sets("spaced_symbols_modules.tsv --sets spaced_symbols.gmt --gene-names spaced_symbols.tsv"),
                ElementsAre("set1", "set2"));
}

TEST(SideFileCases, GenesMatchWithoutASharedSuffix) {
    EXPECT_THAT(find_best_sets("gene_affix_modules.tsv --sets gene_affix.emapper.annotations"),
                ElementsAre("GO:9900001", "GO:9900002"));
}

TEST(SideFileCases, SamplesMatchWithoutASharedSuffix) {
    const ProcessResult result = run_in_cases(
        "gclust traits sample_affix_modules.tsv --expression sample_affix.tsv --samples sample_affix_samples.csv");
    EXPECT_THAT(result.err, HasSubstr("found 20 of 20 samples"));
    EXPECT_LT(std::stod(get_tsv_column(result.out, "q").at(0)), 1e-3);
}

TEST(SideFileCases, ALongTableGivesThePlantedModules) {
    EXPECT_THAT(run_in_cases("gclust modules long_layout.csv").err, HasSubstr("--long"));
    const ProcessResult result = run_in_cases(R"(gclust modules long_layout.csv --long Assay,SampleID,NPX |
        awk 'NR > 1 && /^m/ { print substr($1, 1, 2), $2 }' | sort -u)");
    EXPECT_THAT(result.out, testing::AnyOf("m1 1\nm2 2\n", "m1 2\nm2 1\n"));
}

TEST(SideFileCases, NestedRanksGiveNoModule) {
    EXPECT_EQ(run_in_cases("gclust modules ../tools/metaphlan_merged.tsv | cut -f2 | sort -u").out, "0\nmodule\n");
}

TEST(NonRedundantSets, OmitOnlyThoseWhoseHitsABetterSetCovers) {
    const Scratch scratch;
    // `half` shares exactly half of its hits with `best`, and `chained` most of its hits only with an omitted set.
    const std::string script = R"(
        { echo gene,module; seq -f g%g,1 20; seq -f g%g,0 21 200; } > modules.csv
        { seq -f g%g,best 10; seq -f g%g,subset 2 9; seq -f g%g,shifted 6 13; printf 'g%s,half\n' 1 2 19 20
          seq -f g%g,chained 11 13; seq -f g%g,all 200; } > sets.csv
        gclust enrich modules.csv --sets sets.csv --max-set-size 100 )";
    const std::string all = scratch.run(script).out, reduced = scratch.run(script + "--non-redundant").out;
    EXPECT_THAT(get_tsv_column(all, "set"), testing::SizeIs(5));
    EXPECT_THAT(get_tsv_column(reduced, "set"), ElementsAre("best", "half", "chained"));
    EXPECT_THAT(split_tsv(reduced), testing::IsSubsetOf(split_tsv(all)));
    EXPECT_THAT(get_tsv_column(scratch.run(script + "--non-redundant --top 2").out, "set"),
                ElementsAre("best", "half"));
}

}  // namespace
}  // namespace gclust::test

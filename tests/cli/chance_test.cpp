#include <gmock/gmock.h>

#include <set>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::Each;
using testing::HasSubstr;

ProcessResult run_modules_on_case(const std::string& name, const std::string& options = "") {
    return Scratch().run("gclust modules " + get_source_path("tests/cases/" + name) + options);
}

/// The cell of one gene under a heading.
std::string get_gene_field(const std::string& table, const std::string& gene, const std::string& heading) {
    const auto genes = get_tsv_column(table, "gene");
    return get_tsv_column(table, heading).at(std::ranges::find(genes, gene) - genes.begin());
}

TEST(Chance, NoMethodFindsAnythingInRelatedSamples) {
    const Scratch scratch;
    for (const std::string nuisance : {"paired", "uneven", "replicates", "time", "batches"}) {
        ASSERT_EQ(
            scratch
                .run("gclust simulate --genes 500 --samples 60 --noise 1 --twins 0.2 -o x.tsv --nuisance " + nuisance)
                .status,
            0);
        for (const std::string method : {"modules", "mmc", "curvature"}) {
            ASSERT_EQ(scratch.run("gclust " + method + " x.tsv --summary s.json").status, 0);
            EXPECT_EQ(scratch.read_json("s.json")["beat_chance"], 0) << nuisance << ' ' << method;
            EXPECT_EQ(scratch.read_json("s.json")["modules"].empty(), method != "mmc") << nuisance << ' ' << method;
        }
    }
}

TEST(Chance, SaysThatSamplesComeInPairs) {
    const ProcessResult outcome = run_modules_on_case("tech_reps.tsv");
    EXPECT_THAT(get_tsv_column(outcome.out, "module"), Each("0"));
    EXPECT_THAT(outcome.err, HasSubstr("30 of the 30 samples come in near-identical pairs"));
}

TEST(Chance, OneSampleMakesNoModuleAndTheNoteSaysSo) {
    for (const std::string values : {"auto", "as-given"}) {
        const ProcessResult outcome = run_modules_on_case("one_sample.tsv", " --values " + values);
        EXPECT_THAT(get_tsv_column(outcome.out, "module"), Each("0"));
        EXPECT_LE(std::ranges::count(get_tsv_column(outcome.out, "note"), "fits no module"), 60);
        if (values == "auto") continue;
        EXPECT_THAT(outcome.out, HasSubstr("rests on one or two samples"));
    }
}

TEST(Chance, FindsWeakModulesInASmallTable) {
    const auto modules = get_tsv_column(run_modules_on_case("weak.tsv").out, "module");
    EXPECT_GE(std::ranges::count(modules, "2"), 12);
}

TEST(Chance, SaysThatFewSamplesShowOnlyVeryStrongModules) {
    EXPECT_THAT(run_modules_on_case("few_samples.tsv").err, HasSubstr("show only very strong modules"));
}

TEST(Chance, AGeneBetweenTwoModulesIsNotCore) {
    const Scratch scratch;
    const std::string table = run_modules_on_case("between.tsv").out;
    EXPECT_NE(get_gene_field(table, "between", "module"), "0");
    EXPECT_EQ(get_gene_field(table, "between", "core"), "0");
    const auto cores = static_cast<std::size_t>(std::ranges::count(get_tsv_column(table, "core"), "1"));
    EXPECT_GE(cores, 28U);

    scratch.write("m.tsv", table);
    const auto extracted = get_tsv_column(scratch.run("gclust extract m.tsv --core").out, "gene");
    EXPECT_EQ(extracted.size(), cores);
    EXPECT_THAT(extracted, testing::Not(testing::Contains("between")));
    const std::string enrich = "gclust extract m.tsv --gmt -o s.gmt && gclust enrich m.tsv --sets s.gmt";
    EXPECT_THAT(scratch.run(enrich).out, HasSubstr("between"));
    EXPECT_THAT(scratch.run(enrich + " --core").out,
                testing::AllOf(HasSubstr("m1_"), testing::Not(HasSubstr("between"))));
    EXPECT_THAT(scratch.run("cut -f 1,2 m.tsv | gclust extract --core").err,
                HasSubstr("--core needs a module table with a core column"));
}

TEST(Chance, EachHubRunsWithItsEigengene) {
    const std::string table = Scratch().run("gclust modules " + get_source_path("data/golub.tsv")).out;
    const auto modules = get_tsv_column(table, "module"), signs = get_tsv_column(table, "sign");
    std::set<std::string> seen{"0"};
    for (std::size_t row = 0; row < modules.size(); ++row) {
        if (!seen.insert(modules[row]).second) continue;
        EXPECT_EQ(signs[row], "1") << modules[row];
    }
    EXPECT_GT(seen.size(), 10U);
}

TEST(Chance, NoGeneRunsAgainstItsModuleWhenSigned) {
    SKIP_WITHOUT_REAL_DATA();
    const auto signs =
        get_tsv_column(Scratch().run("gclust modules --signed " + get_real_data_path("liver.tsv.gz")).out, "sign");
    EXPECT_THAT(signs, testing::AllOf(testing::Contains("1"), testing::Not(testing::Contains("-1"))));
}

TEST(Chance, ShuffledLabelsDoNotBeatIt) {
    SKIP_WITHOUT_REAL_DATA();
    const Scratch scratch;
    const std::string labels = get_real_data_path("liver_wgcna.tsv"),
                      report =
                          "gclust report -o r.html --summary s.json --expression " + get_real_data_path("liver.tsv.gz");
    ASSERT_EQ(scratch.run(report + " " + labels).status, 0);
    EXPECT_GE(scratch.read_json("s.json")["beat_chance"], 16);
    const std::string shuffled = "paste <(cut -f 1 " + labels + ") <(echo module; tail -n +2 " + labels +
                                 " | cut -f 2 | shuf --random-source " + get_real_data_path("liver.tsv.gz") + ")";
    ASSERT_EQ(scratch.run(shuffled + " | " + report).status, 0);
    EXPECT_LE(scratch.read_json("s.json")["beat_chance"], 1);
}

}  // namespace
}  // namespace gclust::test

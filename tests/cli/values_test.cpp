#include <gmock/gmock.h>

#include <cmath>
#include <map>
#include <set>

#include "core/random.hpp"
#include "support/study.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Kinds = std::map<std::string, std::set<std::string>>;

std::string get_case_path(const std::string& name) { return get_source_path("tests/cases/" + name); }

/// For each kind of gene, such as m1 in m1_7, the modules that hold them.
Kinds group_modules_by_kind(const ProcessResult& outcome) {
    const auto genes = get_tsv_column(outcome.out, "gene"), modules = get_tsv_column(outcome.out, "module");
    Kinds kinds;
    for (std::size_t i = 0; i < genes.size(); ++i) kinds[genes[i].substr(0, genes[i].find('_'))].insert(modules[i]);
    return kinds;
}

/// Modules of 60 and 30 genes, 200 of noise and 10 that are hardly expressed, in libraries that differ fourfold.
struct CountStudy : Study {
    CountStudy() {
        Table table = make_block_table({60, 30}, 0.8, 210, 40);
        Random random(2);
        for (std::size_t gene = 0; gene < table.genes.size(); ++gene) {
            const char* const kind = gene < 60 ? "m1_" : gene < 90 ? "m2_" : gene < 290 ? "n_" : "rare_";
            table.genes[gene] = kind + std::to_string(gene);
            const double mean = gene < 290 ? 100 * std::exp2(5 * random.draw_uniform()) : 0.5;
            for (std::size_t sample = 0; sample < table.samples.size(); ++sample) {
                double& value = table.values(gene, sample);
                value = std::floor(mean * (1 + static_cast<double>(sample % 4)) * std::exp2(value / 2));
            }
        }
        write("counts.tsv", to_tsv(table));
    }
};

TEST(Values, RawCountsGiveThePlantedModulesAndSayWhatWasDone) {
    const CountStudy study;
    const ProcessResult outcome = study.run("gclust modules counts.tsv --summary s.json");
    Kinds kinds = group_modules_by_kind(outcome);
    EXPECT_EQ(kinds["m1"], std::set<std::string>{"1"});
    EXPECT_EQ(kinds["m2"], std::set<std::string>{"2"});
    EXPECT_EQ(study.read_json("s.json")["modules"].size(), 2);
    EXPECT_GE(study.read_json("s.json")["unassigned"], 205);
    EXPECT_THAT(outcome.err, AllOf(HasSubstr("took the values as counts"), Not(HasSubstr("warning"))));
    EXPECT_EQ(std::ranges::count(get_tsv_column(outcome.out, "note"), "hardly expressed"), 10);
    const nlohmann::json values = study.read_json("s.json")["values"];
    EXPECT_EQ(values["taken_as"], "counts");
    EXPECT_EQ(values["hardly_expressed"], 10);
    EXPECT_NEAR(values["log2_levels"][3].get<double>() - values["log2_levels"][0].get<double>(), 2, 0.15);
}

TEST(Values, EveryCommandSeesTheSameValues) {
    const CountStudy study;
    ASSERT_EQ(
        study.run("gclust prepare counts.tsv --values counts -o logs.tsv && gclust modules counts.tsv -o m.tsv").status,
        0);
    for (const std::string command : {"gclust eigengenes m.tsv --expression ", "gclust network m.tsv --expression ",
                                      "gclust extract m.tsv --module 2 --expression ", "gclust filter --top 90 "}) {
        const ProcessResult from_counts = study.run(command + "counts.tsv");
        ASSERT_EQ(from_counts.status, 0) << command;
        EXPECT_EQ(from_counts.out, study.run(command + "logs.tsv").out) << command;
    }
    // The module's genes alone could not have shown the library sizes.
    EXPECT_EQ(study.run("grep -v -e ^n_ -e ^m2 m.tsv | gclust eigengenes --expression counts.tsv").out,
              study.run("gclust eigengenes m.tsv --expression counts.tsv | head -n 2").out);
    const ProcessResult piped =
        study.run("gclust filter counts.tsv --top 120 | gclust curvature --tcor 0.6 --tcurv 0.5");
    EXPECT_EQ(group_modules_by_kind(piped), (Kinds{{"m1", {"1"}}, {"m2", {"2"}}, {"n", {"0"}}}));
}

TEST(Values, NothingIsTransformedUnaskedByPrepareAndCorrelateOrWhenGivenAsIs) {
    const CountStudy study;
    EXPECT_EQ(study.run("gclust prepare counts.tsv").out, study.read("counts.tsv"));
    EXPECT_THAT(study.run("gclust prepare counts.tsv --center-samples mean").err, HasSubstr("look like raw counts"));
    const ProcessResult warned = study.run("gclust correlate counts.tsv -q");
    const ProcessResult as_given = study.run("gclust correlate counts.tsv -q --values as-given");
    EXPECT_THAT(warned.err, HasSubstr("--values counts"));
    EXPECT_EQ(warned.out, as_given.out);
    EXPECT_THAT(as_given.err, Not(HasSubstr("counts")));
    EXPECT_EQ(study.run("gclust filter counts.tsv --values as-given --threshold 0").out, study.read("counts.tsv"));
    expect_error_exit(study.run("gclust modules --values counts " + get_source_path("data/golub.tsv")), 1,
                      "cannot be a count");
}

TEST(Values, IntensitiesThatDifferInLoadingGiveTheirTwoModules) {
    const Scratch scratch;
    Kinds kinds = group_modules_by_kind(scratch.run("gclust modules --summary s.json " + get_case_path("loading.tsv")));
    EXPECT_EQ(scratch.read_json("s.json")["values"]["taken_as"], "intensities");
    EXPECT_EQ(scratch.read_json("s.json")["modules"].size(), 2);
    EXPECT_GE(scratch.read_json("s.json")["unassigned"], 155);
    EXPECT_THAT((std::vector{kinds["m1"], kinds["m2"]}),
                testing::UnorderedElementsAre(std::set<std::string>{"1"}, std::set<std::string>{"2"}));
    EXPECT_THAT(scratch.run("gclust mmc " + get_case_path("loading.tsv")).err, HasSubstr("evened out loadings"));
    EXPECT_THAT(scratch.run("gclust correlate -q " + get_case_path("loading.tsv")).err,
                HasSubstr("--values intensities"));
}

TEST(Values, ALargeModuleOfWholeIntensitiesIsNotTakenForLibrarySize) {
    const Scratch scratch;
    const ProcessResult outcome = scratch.run("gclust modules --summary s.json " + get_case_path("not_counts.csv"));
    EXPECT_EQ(group_modules_by_kind(outcome)["m1"], std::set<std::string>{"1"});
    EXPECT_EQ(scratch.read_json("s.json")["modules"].size(), 1);
    EXPECT_GE(scratch.read_json("s.json")["unassigned"], 38);
    EXPECT_THAT(outcome.err,
                AllOf(HasSubstr("as intensities"), HasSubstr("no difference in loading"), Not(HasSubstr("cpm"))));
}

TEST(Values, AllEmptySamplesAreNamedAtOnce) {
    const Scratch scratch;
    const std::string command = "gclust prepare --log-cpm " + get_case_path("empty_samples.tsv");
    const ProcessResult outcome = scratch.run(command);
    expect_error_exit(outcome, 1, "no counts in 5 samples");
    EXPECT_EQ(scratch.run(command + ' ' + outcome.err.substr(outcome.err.find("--drop-samples"))).status, 0);
}

TEST(Values, TheGenesForWhichBicorFallsBackAreNamed) {
    EXPECT_THAT(
        Scratch().run("gclust modules -q --method bicor " + get_case_path("bicor_names.tsv")).err,
        HasSubstr("6 genes of which over half the values are equal: rare_0, rare_1, rare_2, rare_3, rare_4, rare_5\n"));
}

TEST(Values, TmmEqualsEdgeRs) {
    for (const std::string kind : {"deep", "sparse"}) {
        const std::string stem = get_source_path("tests/expected/tmm_" + kind);
        expect_columns(Scratch().run("gclust prepare --log-cpm --tmm " + stem + ".tsv").out,
                       read_file(stem + "_log_cpm.tsv"));
    }
}

TEST(Regress, OnAClusteringCommandIsPreparesRegress) {
    const Study study;
    const std::string options = " expression.tsv --samples samples.tsv --regress batch,age";
    const std::string prepared = "gclust prepare" + options + " | ";
    for (const std::string command : {"gclust modules", "gclust mmc", "gclust curvature --tcor 0.6"}) {
        const ProcessResult direct = study.run(command + options);
        ASSERT_EQ(direct.status, 0) << direct.err;
        EXPECT_EQ(direct.out, study.run(prepared + command).out);
        EXPECT_NE(direct.out, study.run(command + " expression.tsv").out);
        EXPECT_EQ(direct.out, study.run(command + options + " --adjust dose --report r.html").out);
    }
    expect_error_exit(study.run("gclust mmc expression.tsv --samples samples.tsv --regress dose"), 1,
                      "no dose for s03");
    EXPECT_THAT(study.run("gclust mmc expression.tsv --samples samples.tsv").err, HasSubstr("follows tissue"));
}

TEST(Average, TakesTheMeanOfTheValuesThatEachGroupHas) {
    const Scratch scratch;
    scratch.write("e.csv", "gene,a,b,c,d,e\nx,1,2,4,NA,8\ny,NA,3,NA,6,1\n");
    scratch.write("s.csv", "sample,mouse,litter\nd,7,1\nc,12,1\nb,7,1\na,12,NA\ne,3,2\n");
    const std::string command = "gclust prepare e.csv --samples s.csv --average ";
    EXPECT_EQ(scratch.run(command + "mouse").out, "gene\t12\t7\t3\nx\t2.5\t2\t8\ny\tNA\t4.5\t1\n");
    EXPECT_EQ(scratch.run(command + "mouse --log2 --drop-samples d,e | head -n 2").out, "gene\t12\t7\nx\t1\t1\n");
    expect_error_exit(scratch.run(command + "litter"), 1, "no litter for a");
}

}  // namespace
}  // namespace gclust::test

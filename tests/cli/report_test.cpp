#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "support/files.hpp"
#include "support/report_data.hpp"

namespace gclust::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

const std::string small = get_source_path("tests/forms/clean.tsv");
const std::string golub_sets = get_source_path("data/golub_go.gmt.gz");
const std::string golub_samples = get_source_path("data/golub_samples.tsv");

TEST(ReportOption, AgreesWithTheSummaryOfEachCommandAndChangesNoResult) {
    const Scratch scratch;
    for (const std::string name : {"mmc", "curvature", "modules"}) {
        const std::string command = fmt::format("gclust {} {}", name, small);
        const ProcessResult outcome = scratch.run(command + " --report r.html --summary s.json");
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(outcome.out, scratch.run(command).out);
        const json data = parse_report_data(scratch.read("r.html")), listed = scratch.read_json("s.json")["modules"];
        EXPECT_THAT(data["command"], testing::StartsWith("gclust " + name));
        EXPECT_EQ(data.contains("sliderData"), name == "curvature");
        ASSERT_GE(listed.size(), 3);
        ASSERT_EQ(data["modules"].size(), listed.size());
        for (std::size_t i = 0; i < listed.size(); ++i) {
            const json& module = data["modules"][i];
            EXPECT_EQ(module["genes"].size(), listed[i]["size"]);
            EXPECT_EQ(data["genes"]["names"][module["genes"][0].get<std::size_t>()], listed[i]["hub"]);
            if (listed[i].contains("evidence")) {
                EXPECT_NEAR(module["evidence"], listed[i]["evidence"], 1e-9);
            }
        }
    }
}

TEST(ReportOption, GivesTheSameBytesForAnyThreadCount) {
    const Scratch scratch;
    const std::string command = "gclust curvature " + golub + " --tcor 0.75 --tcurv 0.4 --sets " + golub_sets +
                                " --samples " + golub_samples + " --report r.html";
    EXPECT_EQ(
        scratch.run(command + " --threads 1 && mv r.html 1.html && " + command + " --threads 4 && cmp r.html 1.html")
            .status,
        0);
}

TEST(ReportOption, TakesAGivenMatrixButNoSamplesWithIt) {
    const Scratch scratch;
    const std::string command = "gclust correlate " + small + " | gclust mmc --similarity --report r.html";
    ASSERT_EQ(scratch.run(command).status, 0);
    const json data = parse_report_data(scratch.read("r.html"));
    EXPECT_FALSE(data.contains("expression"));
    EXPECT_FALSE(data["modules"][0].contains("beatsChance"));
    EXPECT_THAT(scratch.run(command + " --samples " + golub_samples).err, HasSubstr("has no samples"));
}

TEST(ReportOption, AFailedRunLeavesNoReport) {
    const Scratch scratch;
    for (const std::string& fault : {"--samples " + golub_samples, std::string("-o absent/m.tsv")}) {
        EXPECT_EQ(scratch.run(fmt::format("gclust modules {} --report r.html {}", small, fault)).status, 1);
        EXPECT_FALSE(std::filesystem::exists(scratch.get_path("r.html")));
    }
    EXPECT_EQ(scratch.run("gclust modules " + small + " --sets " + golub_sets).status, 2);
}

TEST(ReportOption, NamesNoFolderHoweverAFileIsGiven) {
    const Scratch scratch;
    const ProcessResult outcome = scratch.run("mkdir -p secret/deep && cp " + small + R"( secret/deep/e.tsv &&
        gclust modules "$PWD/secret/deep/e.tsv" -osecret/m.tsv --summary=./secret/deep/../s.json --report secret/r.html)");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(parse_report_data(scratch.read("secret/r.html"))["command"],
              "gclust modules e.tsv -om.tsv --summary=s.json --report r.html");
}

TEST(ReportOption, TheMethodsNameTheCohortsOfAConsensus) {
    const Scratch scratch;
    const std::string cohorts =
        get_source_path("tests/cases/consensus_1.tsv") + " " + get_source_path("tests/cases/consensus_2.tsv");
    ASSERT_EQ(scratch.run("gclust modules --min-cohorts 1 --report r.html " + cohorts).status, 0);
    EXPECT_THAT(parse_report_data(scratch.read("r.html"))["methods"]["paragraph"].get<std::string>(),
                HasSubstr("in at least 1 of the 2 cohorts (consensus_1 and consensus_2)"));
}

TEST(ReportCommand, ShowsWhatEnrichAndTraitsFindForNamedModules) {
    const Scratch scratch;
    const ProcessResult outcome =
        scratch.run("set -e; gclust modules " + golub +
                    R"( | awk -F'\t' -vOFS='\t' '{print $1, NR == 1 ? $2 : $2 ? "m" $2 : "grey"}' > m.tsv
        gclust report --expression )" +
                    golub + " --sets " + golub_sets + " --samples " + golub_samples + R"( < m.tsv > r.html
        gclust enrich m.tsv -o sets.tsv --sets )" +
                    golub_sets + R"(
        gclust traits m.tsv -o traits.tsv --expression )" +
                    golub + " --samples " + golub_samples);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    const json modules = parse_report_data(scratch.read("r.html"))["modules"];
    for (const std::string kind : {"sets", "traits"}) {
        const std::string table = scratch.read(kind + ".tsv");
        const std::vector<std::string> names = get_tsv_column(table, "module"), q = get_tsv_column(table, "q");
        std::size_t compared = 0;
        for (const json& module : modules) {
            if (module[kind].empty()) continue;
            const std::size_t best = std::ranges::find(names, module["name"].get<std::string>()) - names.begin();
            EXPECT_NEAR(module[kind][0]["logQ"], std::log(std::stod(q.at(best))), 1e-3);
            ++compared;
        }
        EXPECT_GT(compared, 5);
    }
}

TEST(ReportCommand, TheHubIsTheMostCentralGeneByTheReportsOwnMethod) {
    const Scratch scratch;
    for (const std::string command : {"modules", "mmc"}) {
        SCOPED_TRACE(command);
        const std::string report = "gclust report m.tsv --expression e.tsv";
        const ProcessResult result = scratch.run(
            fmt::format("set -e; head -n 400 {} > e.tsv; gclust {} e.tsv --method bicor -o m.tsv --summary s.json\n"
                        "{} -o pearson.html; {} --method bicor -o bicor.html",
                        golub, command, report, report));
        ASSERT_EQ(result.status, 0) << result.err;
        const json pearson = parse_report_data(scratch.read("pearson.html"));
        const json bicor = parse_report_data(scratch.read("bicor.html")),
                   listed = scratch.read_json("s.json")["modules"];
        EXPECT_THAT(pearson["warnings"].dump(), HasSubstr("another correlation method"));
        EXPECT_THAT(bicor["warnings"].dump(), testing::Not(HasSubstr("another correlation method")));
        ASSERT_GE(listed.size(), 2);
        for (std::size_t i = 0; i < listed.size(); ++i) {
            EXPECT_EQ(bicor["genes"]["names"][bicor["modules"][i]["genes"][0].get<std::size_t>()], listed[i]["hub"]);
            const std::vector<std::size_t> genes = pearson["modules"][i]["genes"];
            const json& membership = pearson["genes"]["membership"];
            for (std::size_t gene : genes) EXPECT_LE(membership[gene], membership[genes.front()]);
        }
    }
}

TEST(ReportCommand, ATableWithoutItsUnassignedGenesGivesTheSameEvidence) {
    const Scratch scratch;
    const ProcessResult result =
        scratch.run("set -e; head -n 600 " + golub + R"( > e.tsv; gclust modules e.tsv -o all.tsv
        awk -F'\t' '$2 != "0"' all.tsv > assigned.tsv
        for name in all assigned; do gclust report $name.tsv --expression e.tsv -o $name.html; done)");
    ASSERT_EQ(result.status, 0) << result.err;
    const json expected = parse_report_data(scratch.read("all.html"));
    const json actual = parse_report_data(scratch.read("assigned.html"));
    EXPECT_EQ(actual["genes"]["names"].size(), 599);
    EXPECT_EQ(actual["leftOut"][0]["reason"], "not in the module table");
    ASSERT_GE(expected["modules"].size(), 2);
    for (std::size_t i = 0; i < expected["modules"].size(); ++i) {
        EXPECT_NEAR(actual["modules"][i]["evidence"], expected["modules"][i]["evidence"], 1e-6);
        EXPECT_EQ(actual["modules"][i]["core"], expected["modules"][i]["core"]);
    }
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;

/// A directory with a treated and a control group in experiment.tsv, and their sheet.
class DesignedExperiment : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_EQ(
            scratch
                .run("gclust simulate -q --model design --genes 1200 --modules 3 --sheet sheet.tsv -o experiment.tsv")
                .status,
            0);
    }

    ProcessResult run_successfully(const std::string& script) const {
        ProcessResult result = scratch.run(script);
        EXPECT_EQ(result.status, 0) << result.err;
        return result;
    }

    Scratch scratch;
};

TEST_F(DesignedExperiment, ModulesNamesTheColumnThatTheBroadModuleFollows) {
    // `condition` explains as much, with more levels.
    const ProcessResult result = run_successfully(
        R"(awk -v OFS='\t' '{ print $0, NR == 1 ? "condition" : $2 NR % 3, NR == 1 ? "age" : NR % 5 + NR / 99 }' sheet.tsv >wide.tsv
           gclust modules experiment.tsv --samples wide.tsv --summary summary.json)");
    const nlohmann::json summary = scratch.read_json("summary.json"), &first = summary["modules"][0];
    EXPECT_EQ(first["kind"], "broad");
    EXPECT_EQ(first["follows"], "treatment");
    EXPECT_EQ(summary["modules"][1]["kind"], "specific");
    EXPECT_TRUE(summary["modules"][1]["follows"].is_null());
    EXPECT_TRUE(summary["converged"].is_boolean());
    EXPECT_THAT(result.err, HasSubstr("module 1, " + first["size"].dump() + " genes, follows treatment"));

    const auto modules = get_tsv_column(result.out, "module"), kinds = get_tsv_column(result.out, "kind"),
               families = get_tsv_column(result.out, "family");
    for (std::size_t row = 0; row < modules.size(); ++row) {
        ASSERT_EQ(kinds[row], modules[row] == "0" ? "NA" : modules[row] == "1" ? "broad" : "specific");
        ASSERT_EQ(families[row] == "0", modules[row] == "0");
    }
}

TEST_F(DesignedExperiment, WithoutASheetTheNoteNamesBothOptionsAndRegressRemovesTheModule) {
    EXPECT_THAT(run_successfully("gclust modules experiment.tsv").err,
                testing::AllOf(HasSubstr("a treatment or a batch"), HasSubstr("--samples"), HasSubstr("--regress")));
    const auto kinds = get_tsv_column(
        run_successfully("gclust modules experiment.tsv --samples sheet.tsv --regress treatment").out, "kind");
    EXPECT_THAT(kinds, testing::AllOf(testing::Contains("specific"), testing::Not(testing::Contains("broad"))));
}

TEST_F(DesignedExperiment, EveryMethodFindsTheGenesThatATraitSelected) {
    run_successfully("gclust filter experiment.tsv --samples sheet.tsv --trait treatment -o selected.tsv");
    EXPECT_THAT(get_tsv_column(run_successfully("gclust modules selected.tsv").out, "module"), testing::Each("1"));
    // These two divide the response, and their smaller parts do not beat chance.
    for (const std::string command : {"mmc", "curvature"}) {
        const ProcessResult result = run_successfully("gclust " + command + " selected.tsv");
        const auto verdicts = get_tsv_column(result.out, "beats_chance");
        EXPECT_GT(4 * std::ranges::count(verdicts, "yes"), std::ssize(verdicts)) << command;
    }
}

TEST_F(DesignedExperiment, MmcAndCurvatureCallTheResponsiveClustersBroad) {
    for (const std::string command : {"mmc", "curvature"}) {
        const ProcessResult result = run_successfully("gclust " + command + " experiment.tsv");
        EXPECT_THAT(result.err, HasSubstr("broad")) << command;
        EXPECT_THAT(get_tsv_column(result.out, "kind"), testing::Contains("broad")) << command;
    }
}

TEST_F(DesignedExperiment, StabilityAndPreservationCoverTheBroadModule) {
    run_successfully("gclust modules experiment.tsv --resamples 3 --summary summary.json -o modules.tsv");
    EXPECT_GT(scratch.read_json("summary.json")["modules"][0]["stability"], 0.7);
    const ProcessResult result = run_successfully(
        "cut -f 1,2-7,14-19 experiment.tsv >a.tsv; cut -f 1,8-13,20-25 experiment.tsv >b.tsv\n"
        "gclust preserve modules.tsv --expression a.tsv --in b.tsv");
    EXPECT_EQ(get_tsv_column(result.out, "verdict").front(), "preserved");
}

TEST(FollowedTrait, NamesABatchWhoseEffectDependsOnTheMeanOfAGene) {
    const Scratch scratch;
    const ProcessResult result = scratch.run(R"(set -e
        awk 'BEGIN {
            srand(1)
            print "sample\tbatch" >"sheet.tsv"
            printf "gene"
            for (j = 0; j < 100; ++j) { printf "\ts%d", j; print "s" j "\tb" j % 2 >"sheet.tsv" }
            for (i = 0; i < 2000; ++i) {
                log_mean = 6 * (rand() - 0.5)
                printf "\ng%d", i
                for (j = 0; j < 100; ++j)
                    printf "\t%d", exp(6 + log_mean * (1 + 0.12 * (j % 2)) + 0.4 * (rand() + rand() + rand()))
            }
            print ""
        }' >counts.tsv
        gclust modules counts.tsv --samples sheet.tsv --summary summary.json)");
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json summary = scratch.read_json("summary.json");
    ASSERT_FALSE(summary["modules"].empty());
    for (const nlohmann::json& module : summary["modules"]) EXPECT_EQ(module["follows"], "batch");
}

/// The modules of golub in modules.tsv.
class MergeCommand : public testing::Test {
protected:
    void SetUp() override { ASSERT_EQ(scratch.run("gclust modules -q " + golub + " -o modules.tsv").status, 0); }

    ProcessResult run_merge(const std::string& options) const {
        return scratch.run("gclust merge modules.tsv --expression " + golub + ' ' + options);
    }

    static std::map<std::string, std::string> map_genes(const std::string& table, const std::string& heading) {
        const auto genes = get_tsv_column(table, "gene"), values = get_tsv_column(table, heading);
        std::map<std::string, std::string> by_gene;
        for (std::size_t row = 0; row < genes.size(); ++row) by_gene[genes[row]] = values[row];
        return by_gene;
    }

    static std::size_t count_modules(const std::string& table) {
        const auto labels = get_tsv_column(table, "module");
        std::set<std::string> modules(labels.begin(), labels.end());
        modules.erase("0");
        return modules.size();
    }

    Scratch scratch;
};

TEST_F(MergeCommand, JoinsTheFamiliesByDefaultWithOrWithoutTheirColumn) {
    const auto families = map_genes(scratch.read("modules.tsv"), "family");
    const std::string merged = run_merge("").out;
    EXPECT_EQ(map_genes(merged, "module"), families);
    EXPECT_THAT(count_modules(merged),
                testing::AllOf(testing::Ge(5), testing::Lt(count_modules(scratch.read("modules.tsv")))));
    EXPECT_EQ(map_genes(scratch.run("cut -f 1,2 modules.tsv | gclust merge --expression " + golub).out, "module"),
              families);
}

TEST_F(MergeCommand, CountAndMinRCutTheTree) {
    EXPECT_EQ(count_modules(run_merge("--count 4").out), 4U);
    const auto heights = get_tsv_column(scratch.run("gclust tree modules.tsv --expression " + golub).out, "height");
    const auto above =
        std::ranges::count_if(heights, [](const std::string& height) { return std::stod(height) > 0.3; });
    EXPECT_EQ(count_modules(run_merge("--min-r 0.7").out), above + 1U);
    EXPECT_EQ(run_merge("--count 4 --min-r 0.7").status, 2);
}

TEST_F(MergeCommand, AssignPlacesExactlyTheGenesThatReachTheMembership) {
    const std::string merged = run_merge("--count 6").out;
    scratch.write("merged.tsv", merged);
    ASSERT_EQ(scratch.run("gclust eigengenes merged.tsv --expression " + golub + " --membership all.tsv").status, 0);
    const auto before = map_genes(merged, "module"),
               after = map_genes(run_merge("--count 6 --assign 0.5").out, "module");
    const auto rows = split_tsv(scratch.read("all.tsv"));
    std::size_t added_count = 0;
    for (const std::vector<std::string>& row : std::span(rows).subspan(1)) {
        if (before.at(row[0]) != "0") continue;
        const bool is_close = std::ranges::any_of(std::span(row).subspan(1),
                                                  [](const std::string& r) { return std::abs(std::stod(r)) >= 0.5; });
        EXPECT_EQ(after.at(row[0]) != "0", is_close) << row[0];
        added_count += is_close ? 1 : 0;
    }
    EXPECT_GT(added_count, 100U);
}

}  // namespace
}  // namespace gclust::test

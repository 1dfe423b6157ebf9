#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "support/files.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::Each;
using testing::HasSubstr;

const std::string commands[] = {"mmc", "mmc --search paper", "curvature", "curvature --tcor 0.75 --tcurv 0.4",
                                "modules"};

TEST(Clustering, TheOrderOfRowsAndColumnsChangesNothing) {
    Table table = add_missing_values(make_block_table({20, 20, 20}, 0.75, 0, 20), 0.03);
    for (double& value : table.values.values()) value = std::round(value * 4) / 4;
    const Scratch scratch;
    scratch.write("a.tsv", to_tsv(table));
    scratch.write("b.tsv", to_tsv(shuffle_table(table)));
    for (const std::string& command : commands) {
        const ProcessResult first = scratch.run("gclust " + command + " --resamples 2 a.tsv");
        EXPECT_THAT(get_tsv_column(first.out, "module"), testing::Contains("3")) << command;
        EXPECT_EQ(first.out, scratch.run("gclust " + command + " --resamples 2 b.tsv").out) << command;
    }
}

TEST(Clustering, ThreadsAndTheEnvironmentChangeNoByte) {
    const Scratch scratch;
    scratch.run("head -n 1001 " + get_source_path("data/golub.tsv") + " > x.tsv");
    // Few systems have the locale installed, and a program that asks for a missing one quietly gets C.
    // The C library leaks its copy of LOCPATH.
    const std::string in_german = "env ASAN_OPTIONS=detect_leaks=0 LOCPATH=. LC_ALL=de_DE.UTF-8";
    const ProcessResult decimal_mark =
        scratch.run("localedef -i de_DE -f UTF-8 ./de_DE.UTF-8; " + in_german + " locale decimal_point");
    ASSERT_EQ(decimal_mark.out, ",\n") << "the German locale is not in effect: " << decimal_mark.err;
    for (const std::string command : {"filter", "correlate", "mmc", "curvature", "modules"}) {
        const std::string script = fmt::format(R"sh(set -e
            env -i "$(command -v gclust)" {0} x.tsv --threads 1 -o a --summary a.json
            {1} gclust {0} x.tsv --threads 5 -o b --summary b.json
            cmp a b; cmp a.json b.json)sh",
                                               command, in_german);
        EXPECT_EQ(scratch.run(script).status, 0) << command;
    }
}

TEST(Clustering, EveryGeneHasARowAndEveryOneLeftOutAReason) {
    Table table = make_block_table({15, 15}, 0.85, 3, 30);
    std::ranges::fill(table.values.get_row(30), 1);
    std::ranges::fill(table.values.get_row(31).first(20), missing);
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(table));
    for (const std::string& command : commands) {
        const ProcessResult outcome = scratch.run("gclust " + command + " x.tsv -q");
        const auto rows = split_tsv(outcome.out);
        ASSERT_EQ(rows.size(), 34U);
        for (const auto& row : std::span(rows).subspan(1)) {
            EXPECT_EQ(row[1] == "0", !row.back().empty()) << command << ' ' << row[0];
            EXPECT_EQ(row[0] == "g00030", row.back() == "flat");
            EXPECT_EQ(row[0] == "g00031", row.back() == "too few values");
        }
        EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("g00030"), HasSubstr("g00031")));
    }
}

TEST(Clustering, ThirtyTwoGroupsStandOnceInTheTableAndTheSummary) {
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_block_table(std::vector<std::size_t>(32, 8), 0.85, 0, 60)));
    for (const std::string command : {"mmc", "curvature", "modules"}) {
        const std::string out = scratch.run("gclust " + command + " x.tsv --summary s.json").out;
        const auto genes = get_tsv_column(out, "gene"), modules = get_tsv_column(out, "module");
        const auto list = scratch.read_json("s.json")["modules"];
        ASSERT_EQ(list.size(), 32U) << command;
        for (std::size_t row = 0; row < 256; ++row) EXPECT_EQ(modules[row], std::to_string(row / 8 + 1));
        for (std::size_t module = 0; module < 32; ++module) EXPECT_EQ(list[module]["hub"], genes[module * 8]);
    }
}

TEST(Clustering, LaterCommandsNameTheSameHubs) {
    const Scratch scratch;
    const std::string golub = get_source_path("data/golub.tsv");
    for (const std::string command : {"mmc", "curvature", "modules"}) {
        scratch.run(fmt::format("gclust {0} {1} --summary a.json | gclust eigengenes --expression {1} --summary b.json",
                                command, golub));
        const auto found = scratch.read_json("a.json")["modules"], later = scratch.read_json("b.json")["modules"];
        ASSERT_GT(found.size(), 20U);
        for (std::size_t i = 0; i < found.size(); ++i) EXPECT_EQ(found[i]["hub"], later.at(i)["hub"]) << command;
    }
}

TEST(Clustering, EachOptionReachesItsMethod) {
    const Scratch scratch;
    scratch.run("head -n 1201 " + get_source_path("data/golub.tsv") + " > x.tsv");
    const auto find_modules_with = [&](const std::string& arguments) {
        const ProcessResult outcome = scratch.run("gclust " + arguments + " x.tsv | cut -f1,2 | sort");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.out;
    };
    for (const auto& [command, option] :
         std::vector<std::pair<std::string, std::string>>{{"modules", " --min-size 40"},
                                                          {"modules", " --resolution 10"},
                                                          {"modules", " --signed"},
                                                          {"modules", " --method bicor"},
                                                          {"mmc", " --sigma 0.4"},
                                                          {"mmc", " --signed"},
                                                          {"mmc", " --method spearman"},
                                                          {"mmc", " --overlap"},
                                                          {"mmc --overlap", " --overlap-power 2"},
                                                          {"curvature --tcor 0.55 --tcurv 0.3", " --signed"},
                                                          {"curvature --tcor 0.55 --tcurv 0.3", " --method kendall"}}) {
        EXPECT_NE(find_modules_with(command + option), find_modules_with(command)) << command << option;
    }
}

TEST(Clustering, NamesAnOutlyingSampleAndRefusesASingleUsableGene) {
    Table table = make_block_table({30}, 0.8, 200, 30);
    for (std::size_t gene = 0; gene < 230; ++gene) table.values(gene, 7) *= 6;
    const Scratch scratch;
    scratch.write("outlier.tsv", to_tsv(table));
    scratch.write("flat.tsv", "gene\ta\tb\tc\nx\t1\t2\t4\ny\t2\t2\t2\n");
    for (const std::string command : {"mmc", "curvature", "modules"}) {
        EXPECT_THAT(scratch.run("gclust " + command + " -q outlier.tsv").err,
                    testing::ContainsRegex("1 outlying sample.*s0007"));
        const ProcessResult refused = scratch.run("gclust " + command + " flat.tsv");
        EXPECT_EQ(refused.status, 1);
        EXPECT_THAT(refused.err, HasSubstr("at least 2 genes that vary"));
    }
}

TEST(Clustering, NoiseHoldsNothing) {
    const Scratch scratch;
    for (std::size_t samples : {6, 12, 128}) {
        scratch.write("x.tsv", to_tsv(make_noise_table(500, samples, 3)));
        const ProcessResult mmc = scratch.run("gclust mmc x.tsv");
        EXPECT_THAT(mmc.err, HasSubstr("none beats chance"));
        EXPECT_THAT(get_tsv_column(mmc.out, "beats_chance"), Each("no"));
        EXPECT_THAT(get_tsv_column(scratch.run("gclust modules x.tsv").out, "module"), Each("0"));
        EXPECT_THAT(get_tsv_column(scratch.run("gclust curvature x.tsv").out, "module"), Each("0"));
    }
}

TEST(Clustering, ResamplesTellFirmModulesFromChanceOnes) {
    const Scratch scratch;
    scratch.write("firm.tsv", to_tsv(make_block_table({20, 20}, 0.85, 0, 40)));
    scratch.write("noise.tsv", to_tsv(make_noise_table(100, 40)));
    EXPECT_THAT(get_tsv_column(scratch.run("gclust modules firm.tsv --resamples 5").out, "stability"), Each("1"));
    scratch.run("gclust mmc noise.tsv --resamples 5 --summary s.json");
    const auto summary = scratch.read_json("s.json");
    ASSERT_FALSE(summary["modules"].empty());
    for (const auto& module : summary["modules"]) EXPECT_LT(module["stability"], 0.7);
}

TEST(Clustering, ASimilarityMatrixGivesTheTablesModules) {
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_block_table({12, 9, 7}, 0.7, 10, 30)));
    scratch.run("gclust correlate x.tsv -o r.tsv");
    for (const std::string command : {"mmc", "mmc --overlap --signed", "mmc --beta 8", "curvature --tcor 0.55"}) {
        const std::string given = scratch.run("gclust " + command + " --similarity r.tsv | cut -f1,2 | sort").out;
        EXPECT_EQ(split_tsv(given).size(), 39U) << command;
        EXPECT_EQ(given, scratch.run("gclust " + command + " x.tsv | cut -f1,2 | sort").out) << command;
    }
    EXPECT_THAT(get_tsv_column(scratch.run("gclust mmc --similarity r.tsv").out, "beats_chance"), Each("NA"));
    for (const std::string command : {"modules", "curvature", "mmc --resamples 2"}) {
        const ProcessResult refused = scratch.run("gclust " + command + " --similarity r.tsv");
        EXPECT_EQ(refused.status, 2);
        EXPECT_THAT(refused.err, HasSubstr("needs samples"));
    }
}

TEST(Clustering, MmcReportsItsCurveInTheKernelsOwnTerms) {
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_block_table({12, 9, 7}, 0.7, 0, 30)));
    for (const auto& [option, parameter] : {std::pair<std::string, std::string>{"", "sigma"}, {"--power", "beta"}}) {
        scratch.run("gclust mmc x.tsv --summary s.json " + option);
        const auto summary = scratch.read_json("s.json");
        nlohmann::json best = summary["curve"].at(0);
        for (const auto& point : summary["curve"]) best = point["modularity"] > best["modularity"] ? point : best;
        EXPECT_EQ(best.at(parameter), summary.at(parameter));
        EXPECT_NEAR(best["modularity"], summary["modularity"], 1e-5);
        EXPECT_GE(summary["beat_chance"], 3);
    }
}

TEST(Clustering, CurvatureWritesItsSweepAndItsNull) {
    const Scratch scratch;
    const ProcessResult outcome =
        scratch.run("gclust curvature --sweep sweep.tsv --summary s.json " + get_source_path("data/golub.tsv"));
    EXPECT_THAT(outcome.err, HasSubstr("Tcor 0.7 (chosen), Tcurv 0.4 (chosen)"));
    const auto summary = scratch.read_json("s.json");
    EXPECT_LT(summary["null"]["mean_curvature"].get<double>(), summary["mean_curvature"].get<double>() / 10);
    EXPECT_GE(summary["modules"][0]["tcurv_to"], 0.4);
    const auto chosen = split_tsv(scratch.run("awk '$1 == 0.7 && $2 == 0.4' sweep.tsv").out).at(0);
    EXPECT_EQ(chosen[2], std::to_string(summary["modules"].size()));
    EXPECT_EQ(chosen[4], summary["modules"][0]["size"].dump());
}

}  // namespace
}  // namespace gclust::test

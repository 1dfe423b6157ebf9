#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

ProcessResult run_prepare(const std::string& options,
                          const std::string& table = "gene,a,b,c\nx,1,8,NA\ny,3,2,4\nz,8,2,16\n") {
    const Scratch scratch;
    scratch.write("in.csv", table);
    return scratch.run("gclust prepare in.csv " + options);
}

TEST(PrepareCommand, WithNoOptionsWritesCleanTsv) {
    EXPECT_EQ(run_prepare("", "\"\";\"a\";\"b\";\"c\"\r\n\"007\";1,5;NA;2\r\n\"x\";1;2;3\r\n").out,
              "gene\ta\tb\tc\n007\t1.5\tNA\t2\nx\t1\t2\t3\n");
    EXPECT_EQ(run_prepare("--transpose").out, "gene\tx\ty\tz\na\t1\t3\t8\nb\t8\t2\t2\nc\tNA\t4\t16\n");
}

TEST(PrepareCommand, EachStepGivesItsFormula) {
    const auto expect_sample_columns = [](const std::string& options, const std::string& columns) {
        SCOPED_TRACE(options);
        expect_columns(run_prepare(options).out, columns);
    };
    expect_sample_columns("--log2", "b\tc\n3\tNA\n1\t2\n1\t4\n");
    expect_sample_columns("--log2 --pseudocount 1", "a\n1\n2\n3.169925\n");
    expect_sample_columns("--log-cpm", fmt::format("c\nNA\n{}\n{}\n", std::log2(200001), std::log2(800001)));
    expect_sample_columns("--center-samples mean", "a\tc\n-3\tNA\n-1\t-6\n4\t6\n");
    expect_sample_columns("--center-samples median", "a\tc\n-2\tNA\n0\t-6\n5\t6\n");
    expect_sample_columns("--scale-samples", fmt::format("c\nNA\n{}\n{}\n", 4 / std::sqrt(72), 16 / std::sqrt(72)));
    expect_sample_columns("--impute mean --center-samples mean --log2 --drop-samples a", "c\n1.3333333\n-1\n1\n");
    expect_sample_columns("--min-expression 8", "gene\nx\nz\n");
    expect_sample_columns("--min-expression 8 --min-samples 2", "gene\nz\n");
    // Library sizes count the genes that are dropped.
    expect_sample_columns("--log-cpm --min-expression 7e5", fmt::format("gene\tc\nz\t{}\n", std::log2(800001)));
}

TEST(PrepareCommand, NamesTheCellThatHasNoLogarithm) {
    const std::string table = "gene,a,b,c\nx,1,2,3\ny,3,0,4\nz,8,2,-0.5\n";
    expect_error_exit(run_prepare("--log2", table), 1, "line 3, column 3 (b): 0 has no logarithm; add --pseudocount");
    expect_error_exit(run_prepare("--log-cpm", table), 1, "line 4, column 4 (c): -0.5 is negative");
    EXPECT_EQ(run_prepare("--log2 --keep-samples a", table).status, 0);
}

TEST(PrepareCommand, RefusesWhatWouldGiveNoNumbers) {
    const std::string table = "gene,a,b,c\nx,1,0,3\ny,3,0,4\n";
    expect_error_exit(run_prepare("--log-cpm", table), 1, "no counts in 1 sample; leave it out with --drop-samples b");
    expect_error_exit(run_prepare("--scale-samples", table), 1,
                      "cannot be scaled, in 1 sample; leave it out with --drop-samples b");
    expect_error_exit(run_prepare("--min-expression 99"), 1, "no gene reaches 99");
    expect_error_exit(run_prepare("--drop-samples d"), 1, "no sample is named 'd'");
    expect_error_exit(run_prepare("--drop-samples a,b,c"), 1, "no sample meets");
    expect_error_exit(run_prepare("--pseudocount 1"), 2, "--log2");
    expect_error_exit(run_prepare("--samples in.csv"), 2, "--regress");
    expect_error_exit(run_prepare("--samples in.csv --where a"), 2, "COLUMN=VALUE");
}

TEST(PrepareCommand, ChoosesSamplesInTheTablesOrder) {
    EXPECT_THAT(split_tsv(run_prepare("--keep-samples c,a").out).at(0), ElementsAre("gene", "a", "c"));
    const Study study;
    const std::string where = "gclust prepare expression.tsv --samples samples.tsv --where ";
    EXPECT_EQ(study.run(where + "tissue=gut,tissue=skin,batch=a | head -1 | cut -f 2-").out,
              study.run("grep -P '(gut|skin)\ta' samples.tsv | cut -f 1 | paste -s").out);
    expect_error_exit(study.run(where + "tissue=lung"), 1, "there are skin, liver, gut");
}

TEST(PrepareCommand, ResidualsEqualLmAlsoWithGaps) {
    const Study study;
    const std::string regress = "gclust prepare expression.tsv --samples samples.tsv --regress ";
    expect_columns(study.run(regress + "age,batch").out, study.read("r_residuals.tsv"));
    expect_error_exit(study.run(regress + "tissue"), 1, "no tissue for s05, s11");
    EXPECT_EQ(
        study.run(regress + "tissue --drop-incomplete").out,
        study.run("cut --complement -f 6,12 expression.tsv | gclust prepare --samples samples.tsv --regress tissue")
            .out);
}

TEST(PrepareCommand, RegressingRemovesABatchModuleAndKeepsARealOne) {
    const Study study;
    Random random(1);
    study.write_values("e.tsv", 300, 42, [&](int g, int s) {
        return random.draw_normal() + (g < 50 ? 5 * (s % 3 == 1) : g < 80 ? 2 * Random(3, s).draw_normal() : 0);
    });
    study.write_rows("s.tsv", "sample\tbatch", 's', 42, [](int sample) { return std::to_string(sample % 3 + 1); });
    const auto get_sizes = [&](const std::string& options) {
        study.run("gclust prepare e.tsv " + options + " | gclust modules --summary m.json");
        const nlohmann::json modules = study.read_json("m.json")["modules"];
        std::vector<double> found;
        for (const auto& module : modules) found.push_back(module["size"]);
        return found;
    };
    EXPECT_THAT(get_sizes(""), testing::UnorderedElementsAre(testing::DoubleNear(50, 4), testing::DoubleNear(30, 4)));
    EXPECT_THAT(get_sizes("--samples s.tsv --regress batch"), ElementsAre(testing::DoubleNear(30, 4)));
}

TEST(PrepareCommand, NamesAnOutlyingSampleAndKeepsIt) {
    const Study study;
    Random random(1);
    study.write_values("e.tsv", 300, 12, [&](int gene, int sample) {
        return (sample == 4 ? 299 - gene : gene) / 50.0 + random.draw_normal();
    });
    const ProcessResult outcome = study.run("gclust prepare e.tsv --summary s.json");
    EXPECT_THAT(outcome.err,
                testing::ContainsRegex(
                    "1 outlying sample: s4 \\([0-9.]+ times as far from the average as a typical sample is\\)"));
    EXPECT_EQ(study.read_json("s.json")["outliers"][0]["sample"], "s4");
    EXPECT_EQ(get_tsv_column(outcome.out, "s4").size(), 300);
    EXPECT_EQ(study.run("gclust prepare e.tsv --drop-samples s4 --quiet").err, "");
}

TEST(PrepareCommand, LogCpmCuresRawCounts) {
    const Study study;
    Random random(1);
    study.write_values("e.tsv", 300, 20, [&](int g, int s) {
        return g < 10 ? 0 : std::round((s + 1) * 300 * std::exp(0.2 * random.draw_normal()));
    });
    const ProcessResult cured = study.run("gclust prepare e.tsv --log-cpm | gclust modules");
    EXPECT_THAT(cured.err, Not(HasSubstr("as counts")));
    EXPECT_EQ(get_tsv_column(cured.out, "module"), std::vector<std::string>(300, "0"));
}

TEST(PrepareCommand, ResamplesAfterTheOtherStepsByTheSeed) {
    const Study study;
    const std::string command = "gclust prepare expression.tsv --impute mean ";
    const std::string drawn = study.run(command + "--resample --seed 2").out;
    EXPECT_EQ(split_tsv(drawn).at(0).size(), 1 + 16);
    expect_columns(study.run(command).out, drawn);
    EXPECT_NE(study.run(command + "--resample --seed 3").out, drawn);
}

}  // namespace
}  // namespace gclust::test

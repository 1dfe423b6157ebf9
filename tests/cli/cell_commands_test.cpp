#include <gmock/gmock.h>

#include <algorithm>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

/// Three types and a program across them, with the modules found in them.
struct Cells : Scratch {
    Cells() {
        const ProcessResult made = run(R"(set -e
            gclust simulate -q --cells 1200 --genes 1500 --depth 900 --types 3 --programs 1 --truth truth.tsv -o cells.h5ad
            gclust modules -q cells.h5ad -o modules.tsv)");
        EXPECT_EQ(made.status, 0) << made.err;
    }

    /// Of the modules that `command` writes, against the truth.
    double compute_pair_f1(const std::string& command) const {
        const ProcessResult outcome =
            run(command + " | gclust compare truth.tsv - --absent unassigned --summary s.json");
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return read_json("s.json")["pair_f1"];
    }
};

TEST(CellCommands, FindTheProgramsWithNoOptions) {
    const Cells cells;
    EXPECT_GT(cells.compute_pair_f1("cat modules.tsv"), 0.75);
    EXPECT_EQ(cells.run("gclust modules cells.h5ad --seed 2 --threads 1").out, cells.read("modules.tsv"));
    // Within the types, only the program is left.
    cells.run("gclust modules cells.h5ad --regress type,donor --summary s.json");
    EXPECT_EQ(cells.read_json("s.json")["modules"].size(), 1);
}

TEST(CellCommands, FilterGivesCellsAgainByPipeOrFile) {
    const Cells cells;
    const ProcessResult piped = cells.run("gclust filter cells.h5ad --top 400 -q | gclust modules");
    EXPECT_THAT(piped.err, HasSubstr("single cells' counts"));
    EXPECT_EQ(cells.run("gclust filter cells.h5ad --top 400 -o kept.h5ad && gclust modules kept.h5ad").out, piped.out);
    EXPECT_GT(cells.compute_pair_f1("gclust modules kept.h5ad --regress batch"), 0.6);
    EXPECT_THAT(cells.run("gclust simulate --genes 300 --modules 3 | gclust filter -o bulk.h5ad").err,
                HasSubstr("only for single cells"));
}

TEST(CellCommands, EigengenesGiveARowOfStandardScoresForEachCell) {
    const Cells cells;
    const ProcessResult outcome = cells.run("gclust eigengenes truth.tsv --expression cells.h5ad");
    const auto lines = split_tsv(outcome.out);
    ASSERT_EQ(lines.size(), 1201);
    EXPECT_THAT(lines[0], ElementsAre("cell", "module_1", "module_2", "module_3", "module_4"));
    double sum = 0, squares = 0;
    for (const std::string& cell : get_tsv_column(outcome.out, "module_2")) {
        sum += std::stod(cell);
        squares += std::stod(cell) * std::stod(cell);
    }
    EXPECT_NEAR(sum, 0, 1e-3);
    EXPECT_NEAR(squares, 1199, 1e-2);
}

TEST(CellCommands, TraitsHaveAPOnlyByUnit) {
    const Cells cells;
    const std::string traits = "gclust traits modules.tsv --expression cells.h5ad --trait type";
    const ProcessResult by_cell = cells.run(traits), by_donor = cells.run(traits + " --unit donor");
    ASSERT_FALSE(get_tsv_column(by_cell.out, "p").empty());
    EXPECT_THAT(get_tsv_column(by_cell.out, "p"), Each("NA"));
    EXPECT_THAT(by_cell.err, HasSubstr("--unit"));
    EXPECT_LT(std::stod(get_tsv_column(by_donor.out, "p").at(0)), 0.01);
    EXPECT_EQ(get_tsv_column(by_donor.out, "r"), get_tsv_column(by_cell.out, "r"));
}

TEST(CellCommands, TheOtherCommandsWorkOnTheProfiles) {
    const Cells cells;
    EXPECT_THAT(cells.run("gclust mmc cells.h5ad").err, testing::ContainsRegex("[2-9] beat chance"));
    EXPECT_THAT(cells.run("gclust curvature cells.h5ad").err, testing::ContainsRegex("[1-9] beats? chance"));
    const std::string described = " modules.tsv --expression cells.h5ad";
    EXPECT_GT(split_tsv(cells.run("gclust network" + described).out).size(), 100);
    EXPECT_THAT(get_tsv_column(cells.run("gclust preserve" + described + " --by batch").out, "verdict"),
                testing::AllOf(testing::Contains("preserved"), Each(testing::Ne("lost"))));
}

}  // namespace
}  // namespace gclust::test

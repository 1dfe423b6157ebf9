#include <gmock/gmock.h>

#include <filesystem>
#include <map>

#include "io/open_table.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

class CellFiles : public testing::Test {
protected:
    std::string run(const std::string& script) const {
        const ProcessResult outcome = scratch.run("set -e; " + script);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        return outcome.err;
    }
    void expect_command_error(const std::string& command, int status, const std::string& cause) const {
        const ProcessResult outcome = scratch.run("gclust " + command);
        EXPECT_EQ(outcome.status, status) << command;
        EXPECT_THAT(outcome.err, HasSubstr(cause));
    }
    Table read_output_table(const std::string& name) const { return read_table(scratch.get_path(name)).table; }

    const std::string draw = "gclust simulate --cells 700 --genes 900 --depth 300 --types 3 --programs 1 --donors 4 ";
    Scratch scratch;
};

TEST_F(CellFiles, SimulateWritesTheSameCellsInBothFormsOnAnyThreads) {
    run(draw + "--threads 1 -o a.h5ad; " + draw + "--threads 3 -o b.h5ad; cmp a.h5ad b.h5ad; " + draw +
        "--threads 1 -o a/ --truth a/truth.tsv; " + draw + "--threads 3 -o b/; cmp a/matrix.mtx.gz b/matrix.mtx.gz");
    EXPECT_TRUE(serialize_table(read_output_table("a.h5ad")) == serialize_table(read_output_table("a")));
    EXPECT_THAT(get_tsv_column(scratch.read("a/truth.tsv"), "kind"), testing::Contains("activity"));
    const Trait donor = open_table(scratch.get_path("a.h5ad")).details.columns.at(1).read();
    const Texts listed = get_tsv_column(scratch.read("a/cells.tsv"), "donor");
    for (std::size_t cell = 0; cell < 700; ++cell)
        ASSERT_EQ(donor.levels[static_cast<Index>(donor.values[cell])], listed.at(cell));
}

TEST_F(CellFiles, SimulateRefusesWhatDoesNotApply) {
    expect_command_error("simulate --cells 300", 2, "-o cells.h5ad");
    expect_command_error("simulate --cells 300 --noise 0.5 -o new/", 2, "--noise can only be 1");
    expect_command_error("simulate --cells 300 --samples 5 -o a.h5ad", 2, "--samples");
    expect_command_error("simulate --types 3", 2, "--cells");
    expect_command_error("simulate -o a.h5ad", 2, "only --cells");
    EXPECT_FALSE(std::filesystem::exists(scratch.get_path("new")));
}

TEST_F(CellFiles, AFullDiskLeavesNoFile) {
    for (const char* limit : {"1", "8", "16", "40", "150"}) {
        const ProcessResult outcome = scratch.run(fmt::format("ulimit -f {}; {} -q -o a.h5ad", limit, draw));
        EXPECT_EQ(outcome.status, 1) << limit;
        EXPECT_THAT(outcome.err, testing::MatchesRegex("gclust simulate: error: cannot write a.h5ad: [^\n]*\n"));
        EXPECT_THAT(scratch.run("ls -A").out, testing::Not(testing::ContainsRegex("h5ad|tmp")));
    }
}

TEST_F(CellFiles, PseudobulkSumsTheCellsOfEachGroup) {
    run(draw + "-o cells.h5ad; " + draw + "-o cells/");
    const std::string said =
        run("gclust prepare cells.h5ad --pseudobulk donor,type --write-samples samples.tsv -o sums.tsv; "
            "gclust prepare cells --samples cells/cells.tsv --pseudobulk donor,type -q | cmp - sums.tsv");
    const Table cells = read_output_table("cells"), sums = read_output_table("sums.tsv");
    const std::string sheet = scratch.read("cells/cells.tsv");
    const Texts donors = get_tsv_column(sheet, "donor"), types = get_tsv_column(sheet, "type");
    std::map<std::string, std::vector<Index>> groups;
    for (Index cell = 0; cell < 700; ++cell) groups[donors[cell] + "_" + types[cell]].push_back(cell);
    ASSERT_GT(std::erase_if(groups, [](const auto& group) { return group.second.size() < 10; }), 0U);
    EXPECT_THAT(said, HasSubstr("of fewer than 10 cells"));
    const auto rows = split_tsv(scratch.read("samples.tsv"));
    EXPECT_THAT(rows.at(0), ElementsAre("sample", "type", "donor", "batch", "cells"));
    ASSERT_EQ(sums.samples.size(), groups.size());
    for (std::size_t sample = 0; sample < sums.samples.size(); ++sample) {
        const std::vector<Index>& members = groups.at(sums.samples[sample]);
        EXPECT_EQ(rows.at(sample + 1).back(), std::to_string(members.size()));
        EXPECT_EQ(rows[sample + 1][2], donors[members[0]]);
        for (std::size_t gene = 0; gene < 900; ++gene) {
            double sum = 0;
            for (const Index cell : members) sum += cells.values(gene, cell);
            ASSERT_EQ(sums.values(gene, sample), sum);
        }
    }
    run("gclust prepare cells.h5ad --where type=t2 --pseudobulk donor --drop-samples d1 --min-cells 1 -o t2.tsv");
    EXPECT_THAT(read_output_table("t2.tsv").samples, ElementsAre("d2", "d3", "d4"));
    expect_command_error("prepare cells.h5ad --pseudobulk donor --regress type", 1, "type differs among the cells");
}

TEST_F(CellFiles, PseudobulkTakesSeveralSamplesAndPlainTables) {
    run(draw + "-o a.h5ad; " + draw + "--seed 2 -o b/; " + draw + "--seed 3 -o c/");
    scratch.write("design.tsv", "id\tgroup\na\tsick\nb\twell\nc\tsick\n");
    run("gclust prepare a.h5ad b c --samples design.tsv --pseudobulk sample --write-samples s.tsv -o sums.tsv");
    EXPECT_EQ(scratch.read("s.tsv"),
              "summed_sample\tgroup\tsample\tcells\na\tsick\ta\t700\nb\twell\tb\t700\nc\tsick\tc\t700\n");
    scratch.write("lanes.tsv", "gene\ta\tb\tc\nx\t1\t2\t4\ny\t8\tNA\t32\n");
    run("gclust prepare lanes.tsv --samples design.tsv --pseudobulk group -o sums.tsv");
    EXPECT_EQ(scratch.read("sums.tsv"), "gene\tsick\twell\nx\t5\t2\ny\t40\tNA\n");
    expect_command_error("prepare lanes.tsv --samples design.tsv --pseudobulk group -o lanes.tsv", 2,
                         "would overwrite");
}

TEST_F(CellFiles, PrepareWritesAChoiceOfCells) {
    const std::string cells = get_case_path("hdf5/cells.h5ad");
    run("gclust prepare " + cells + " --where treated=True -o treated.h5ad");
    const OpenedTable treated = open_table(scratch.get_path("treated.h5ad"));
    ASSERT_EQ(treated.table.samples.size(), 300U);
    EXPECT_EQ(treated.details.columns.size(), 7U);
    EXPECT_EQ(read_embedding(treated.details).value_or(StoredEmbedding()).x.at(1), 3);
    std::vector<Index> odd = make_index_range(600);
    std::erase_if(odd, [](Index cell) { return cell % 2 == 0; });
    EXPECT_TRUE(serialize_table(read_output_table("treated.h5ad")) ==
                serialize_table(select_samples(read_table(cells).table, odd)));
    expect_command_error("prepare treated.h5ad -o treated.h5ad", 2, "would overwrite");
}

TEST_F(CellFiles, WhatWouldMakeThemDenseIsRefused) {
    run(draw + "-o cells.h5ad --truth truth.tsv");
    for (const char* command : {"prepare cells.h5ad --log-cpm", "prepare cells.h5ad", "correlate cells.h5ad",
                                "extract truth.tsv --expression cells.h5ad"}) {
        expect_command_error(command, 1, "--pseudobulk");
    }
    expect_command_error("prepare cells.h5ad --log-cpm -o other.h5ad", 2, "values as they are");
}

TEST_F(CellFiles, ABulkFileServesAsItsOwnSampleSheet) {
    scratch.write("m.tsv", "gene\tmodule\nG1\t1\nG2\t1\n");
    const std::string traits = "traits m.tsv --values as-given --expression ";
    run("gclust " + traits + get_case_path("hdf5/bulk.h5ad") + " -o traits.tsv");
    EXPECT_THAT(get_tsv_column(scratch.read("traits.tsv"), "trait"), ElementsAre("dose"));
    run("gclust prepare " + get_case_path("hdf5/bulk.h5ad") + " -o bulk.tsv");
    expect_command_error(traits + "bulk.tsv", 2, "needs --samples");
}

TEST_F(CellFiles, CellsGetAPOnlyByTheirUnit) {
    run(draw + "-o cells.h5ad --truth truth.tsv");
    const std::string traits = "gclust traits truth.tsv --expression cells.h5ad --trait type ";
    EXPECT_THAT(run(traits + "-o plain.tsv"), testing::ContainsRegex("warning: p and q are NA.*--unit"));
    EXPECT_THAT(get_tsv_column(scratch.read("plain.tsv"), "q"), testing::Each("NA"));
    EXPECT_GT(std::stod(get_tsv_column(scratch.read("plain.tsv"), "effect").at(1)), 1);
    run(traits + "--unit donor -o tested.tsv");
    EXPECT_LT(std::stod(get_tsv_column(scratch.read("tested.tsv"), "p").at(1)), 0.01);
    EXPECT_EQ(get_tsv_column(scratch.read("tested.tsv"), "n").at(1), "4");
}

TEST_F(CellFiles, ModulesJoinsSamplesAndTakesTheirOwnSheet) {
    run(draw +
        "-o all.h5ad; gclust prepare all.h5ad --where donor=d1,donor=d2 -o a.h5ad; "
        "gclust prepare all.h5ad --where donor=d3,donor=d4 -o b.h5ad");
    EXPECT_THAT(run("gclust modules a.h5ad b.h5ad --regress sample,batch --summary s.json -o m.tsv"),
                HasSubstr("read 900 genes and 700 cells from 2 files"));
    EXPECT_GT(scratch.read_json("s.json")["modules"].size(), 0U);
    expect_command_error("modules a.h5ad ./a.h5ad", 2, "given twice");
    expect_command_error("modules a.h5ad --regress sample", 1, "no column is named 'sample'");
}

TEST_F(CellFiles, ReplicatesAreTestedByTheirUnit) {
    run("gclust simulate --genes 300 --samples 24 --modules 3 --nuisance replicates --truth m.tsv -o e.tsv");
    std::string sheet = "sample\tmouse\tdiet\n";
    for (int i = 0; i < 24; ++i) sheet += fmt::format("s{}\t{}\t{}\n", i + 1, i / 2, i < 12 ? "fat" : "lean");
    scratch.write("s.tsv", sheet);
    run("gclust traits m.tsv --expression e.tsv --samples s.tsv --unit mouse -o traits.tsv");
    EXPECT_THAT(get_tsv_column(scratch.read("traits.tsv"), "n"),
                testing::AllOf(testing::SizeIs(9), testing::Each("12")));
    EXPECT_THAT(get_tsv_column(scratch.read("traits.tsv"), "score"), testing::Each("NA"));
    expect_command_error("traits m.tsv --expression e.tsv --samples s.tsv --unit cage", 1, "no column is named 'cage'");
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(SimulateCommand, EachModelHasItsOwnShape) {
    const Scratch scratch;
    const std::tuple<std::string, std::size_t, std::size_t, std::size_t> models[] = {
        {"planted", 3000, 60, 20}, {"twelve", 12, 9, 4}, {"hubs", 2000, 50, 5}, {"chains", 2000, 50, 5}};
    for (const auto& [model, genes, samples, modules] : models) {
        const ProcessResult outcome = scratch.run("gclust simulate --truth t.tsv --summary s.json --model " + model);
        ASSERT_EQ(outcome.status, 0) << outcome.err;
        const auto rows = split_tsv(outcome.out);
        EXPECT_EQ(rows.size(), genes + 1);
        EXPECT_EQ(rows[1].size(), samples + 1);
        EXPECT_EQ(get_tsv_column(scratch.read("t.tsv"), "gene"), get_tsv_column(outcome.out, "gene"));
        EXPECT_EQ(scratch.read_json("s.json")["modules"].size(), modules);
        EXPECT_EQ(split_tsv(scratch.read("t.tsv"))[0].back(), model == "hubs" ? "hub" : "module");
    }
}

TEST(SimulateCommand, TakesTheShapeAndMarksHubs) {
    const Scratch scratch;
    const ProcessResult outcome =
        scratch.run("gclust simulate --model hubs --genes 5 --samples 3 --modules 2 --noise 0.2 --truth t.tsv");
    EXPECT_THAT(split_tsv(outcome.out)[0], ElementsAre("gene", "s1", "s2", "s3"));
    EXPECT_EQ(scratch.read("t.tsv"), "gene\tmodule\thub\ng1\t1\t1\ng2\t1\t0\ng3\t2\t1\ng4\t2\t0\ng5\t0\t0\n");
}

TEST(SimulateCommand, DependsOnTheSeedAndNotOnThreads) {
    const Scratch scratch;
    const std::string table = scratch.run("gclust simulate --threads 1").out;
    EXPECT_TRUE(scratch.run("gclust simulate --threads 3").out == table);
    EXPECT_FALSE(scratch.run("gclust simulate --seed 2").out == table);
    EXPECT_FALSE(scratch.run("gclust simulate --twins 0").out == table);
}

TEST(SimulateCommand, RefusesOptionsThatTheModelWouldIgnore) {
    const Scratch scratch;
    const std::pair<std::string, std::string> cases[] = {{"--model twelve --genes 20", "only --samples"},
                                                         {"--model hubs --twins 0.1", "--twins applies only"},
                                                         {"--genes 100", "cannot fill 20 modules"},
                                                         {"--noise 40", "in [0, 1]"}};
    for (const auto& [options, message] : cases) {
        const ProcessResult outcome = scratch.run("gclust simulate " + options);
        EXPECT_EQ(outcome.status, 2) << options;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_EQ(outcome.out, "");
    }
}

}  // namespace
}  // namespace gclust::test

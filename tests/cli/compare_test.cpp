#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct CompareCommand : testing::Test {
    CompareCommand() {
        scratch.write("ours.tsv", "gene\tmodule\na\t1\nb\t1\nc\t1\nd\t1\ne\t2\nf\t2\ng\t0\nh\t0\n");
        scratch.write("wgcna.tsv",
                      "gene\tmodule\nh\tgrey\ng\tgrey\nf\tred\ne\tred\nd\tgrey\nc\tblue\nb\tblue\na\tblue\n");
        scratch.write("part.tsv", "gene\tmodule\na\t7\nb\t7\nc\t7\nd\t7\ng\t0\n");
    }

    Scratch scratch;
};

TEST_F(CompareCommand, MatchesModulesByGeneName) {
    const ProcessResult outcome = scratch.run("gclust compare ours.tsv wgcna.tsv --summary s.json");
    EXPECT_EQ(outcome.out,
              "module\tsize\tmatch\tmatch_size\tshared\tjaccard\tstability\ttable\n"
              "1\t4\tblue\t3\t3\t0.75\t0.5625\twgcna.tsv\n2\t2\tred\t2\t2\t1\t1\twgcna.tsv\n");
    // Of 28 pairs, 7 are together in ours, and 4 of those in the other.
    EXPECT_DOUBLE_EQ(scratch.read_json("s.json")["ari"].get<double>(), (4 - 1.0) / (5.5 - 1.0));
    EXPECT_DOUBLE_EQ(scratch.read_json("s.json")["pair_accuracy"].get<double>(), 25.0 / 28);
    EXPECT_THAT(outcome.err, HasSubstr("adjusted Rand index 0.6667"));
}

TEST_F(CompareCommand, ReadsOneTableFromAPipe) {
    for (const std::string tables : {"ours.tsv -", "ours.tsv"}) {
        EXPECT_THAT(get_tsv_column(scratch.run("cat wgcna.tsv | gclust compare " + tables).out, "match"),
                    ElementsAre("blue", "red"));
    }
    EXPECT_THAT(get_tsv_column(scratch.run("cat wgcna.tsv | gclust compare - ours.tsv").out, "module"),
                ElementsAre("blue", "red"));
    EXPECT_EQ(scratch.run("cat wgcna.tsv | gclust compare - -").status, 2);
    EXPECT_EQ(scratch.run("gclust compare").status, 2);
}

TEST_F(CompareCommand, AveragesStabilityOverTheOtherTables) {
    ASSERT_EQ(scratch.run("gclust compare ours.tsv wgcna.tsv ours.tsv --stability g.tsv --summary s.json").status, 0);
    EXPECT_THAT(get_tsv_column(scratch.read("g.tsv"), "stability"),
                ElementsAre("0.875", "0.875", "0.875", "0.5", "1", "1", "1", "1"));
    const auto summary = scratch.read_json("s.json");
    EXPECT_EQ(summary["modules"][0]["stability"], 0.78125);
    EXPECT_EQ(summary["comparisons"][1]["ari"], 1);
    EXPECT_DOUBLE_EQ(summary["ari"].get<double>(), (2.0 / 3 + 1) / 2);
}

TEST_F(CompareCommand, SkipsAbsentGenesAndSaysSo) {
    const ProcessResult outcome = scratch.run("gclust compare ours.tsv part.tsv --stability g.tsv --summary s.json -q");
    EXPECT_THAT(outcome.err, HasSubstr("left out 3 genes"));
    EXPECT_THAT(get_tsv_column(outcome.out, "match"), ElementsAre("7"));
    EXPECT_EQ(scratch.read_json("s.json")["ari"], 1);
    EXPECT_THAT(get_tsv_column(scratch.read("g.tsv"), "stability"),
                ElementsAre("1", "1", "1", "1", "NA", "NA", "1", "NA"));
}

TEST_F(CompareCommand, CanCountAbsentGenesAsUnassigned) {
    const ProcessResult outcome = scratch.run("gclust compare ours.tsv part.tsv --absent unassigned --summary s.json");
    EXPECT_THAT(get_tsv_column(outcome.out, "match"), ElementsAre("7", "0"));
    EXPECT_DOUBLE_EQ(scratch.read_json("s.json")["pair_accuracy"].get<double>(), 27.0 / 28);
}

TEST_F(CompareCommand, ShowsIdsFromBothSidesIfNoneMatch) {
    scratch.write("other.tsv", "gene\tmodule\nENSG1\t1\nENSG2\t1\n");
    for (const std::string absent : {"skip", "unassigned"}) {
        const ProcessResult outcome = scratch.run("gclust compare ours.tsv other.tsv --absent " + absent);
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, HasSubstr("ours.tsv has a, b, c; other.tsv has ENSG1, ENSG2"));
    }
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include "gclust/io/read_table.hpp"
#include "support/files.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;

TEST(FilterCommand, KeepsThePublishedNumbersOfGolub) {
    const Scratch scratch;
    EXPECT_EQ(split_tsv(scratch.run("gclust filter " + golub).out).size(), 1 + 610U);
    EXPECT_EQ(split_tsv(scratch.run("gclust filter --split pam < " + golub).out).size(), 1 + 991U);
}

TEST(FilterCommand, WritesTheKeptRowsUnchangedAndInOrder) {
    const Scratch scratch;
    const Table table = shuffle_table(make_noise_table(100, 8));
    scratch.write("x.tsv", to_tsv(table));
    ASSERT_EQ(scratch.run("gclust filter x.tsv --top 20 --criterion varcor --scores scores.tsv -o kept.tsv").status, 0);
    const std::vector<std::string> marks = get_tsv_column(scratch.read("scores.tsv"), "kept");
    std::vector<Index> rows = make_index_range(100);
    std::erase_if(rows, [&](Index row) { return marks[row] == "0"; });
    const Table kept = read_table(scratch.get_path("kept.tsv")).table;
    EXPECT_EQ(rows.size(), 20U);
    EXPECT_EQ(to_tsv(kept), to_tsv(select_genes(table, rows)));
}

TEST(FilterCommand, PassesExactlyTheTopGenesOn) {
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_block_table({30, 30}, 0.6, 40, 20)));
    for (const std::string top : {"20", "50", "80"}) {
        const auto clustered = get_tsv_column(
            scratch.run("gclust filter x.tsv --top " + top + " | tee kept.tsv | gclust mmc").out, "gene");
        EXPECT_EQ(std::to_string(clustered.size()), top);
        EXPECT_THAT(clustered, testing::UnorderedElementsAreArray(get_tsv_column(scratch.read("kept.tsv"), "gene")));
    }
}

TEST(FilterCommand, TakesAThresholdAndAKeepListAndNamesFlatGenes) {
    const Scratch scratch;
    scratch.write("x.tsv", "gene\ta\tb\tc\nlow\t1\t2\t3\nhigh\t1\t5\t9.5\nflat\t2\t2\t2\nmid\t2\t4\t6\n");
    scratch.write("keep.txt", "low\nabsent\n");
    EXPECT_THAT(get_tsv_column(scratch.run("gclust filter x.tsv --criterion var --threshold 4").out, "gene"),
                testing::ElementsAre("high", "mid"));
    const ProcessResult outcome = scratch.run("gclust filter x.tsv -q --criterion var --top 1 --keep keep.txt");
    EXPECT_THAT(get_tsv_column(outcome.out, "gene"), testing::ElementsAre("low", "high"));
    EXPECT_THAT(outcome.err,
                testing::AllOf(HasSubstr("(flat): flat"), HasSubstr("absent"), testing::Not(HasSubstr("kept"))));
    const ProcessResult none =
        scratch.run("gclust filter x.tsv --threshold 1e9 --scores scores.tsv -o kept.tsv; echo $?; ls");
    EXPECT_EQ(none.out, "1\nkeep.txt\nx.tsv\n");
    EXPECT_THAT(none.err, HasSubstr("no gene is kept"));
}

TEST(FilterCommand, KeepsASimilarityMatrixSquare) {
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_block_table({10}, 0.8, 20, 30)));
    const auto rows =
        split_tsv(scratch.run("gclust correlate x.tsv | gclust filter --similarity --criterion sumcor").out);
    ASSERT_EQ(rows.size(), 11U);
    for (std::size_t i = 1; i <= 10; ++i) EXPECT_EQ(rows[0].at(i), rows[i][0]);
    EXPECT_EQ(rows[0].back(), "g00009");
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include "support/report_data.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;

/// Gives the genes g01 to g29 the symbols SYM01 to SYM29, and g30 none.
struct NamedStudy : Study {
    NamedStudy() {
        EXPECT_EQ(run("(echo id,symbol; for i in $(seq -w 29); do echo g$i,SYM$i; done) > names.csv").status, 0);
    }
};

TEST(Symbols, LabelTheFiguresAndTheReportWhileIdsStayTheKey) {
    const NamedStudy study;
    const std::string input = " modules.tsv --expression expression.tsv --gene-names names.csv";
    ASSERT_EQ(study.run("gclust report -o r.html" + input).status, 0);
    const nlohmann::json genes = parse_report_data(study.read("r.html"))["genes"];
    EXPECT_EQ(genes["names"][0], "g01");
    EXPECT_EQ(genes["symbols"][0], "SYM01");
    EXPECT_EQ(genes["symbols"][29], "");

    // With symbols, a figure is that of a table that has them as its ids.
    ASSERT_EQ(study.run("for f in modules expression; do sed -E 's/^g([0-2])/SYM\\1/' $f.tsv > $f.sym; done").status,
              0);
    for (const std::string figure : {"heatmap", "network", "expression --module 1"}) {
        const std::string command = "gclust plot --format svg --figure " + figure;
        const ProcessResult labelled = study.run(command + input);
        ASSERT_EQ(labelled.status, 0) << labelled.err;
        EXPECT_TRUE(labelled.out == study.run(command + " modules.sym --expression expression.sym").out) << figure;
    }
    const std::string edges = study.run("gclust network" + input).out;
    EXPECT_EQ("SYM" + get_tsv_column(edges, "source").at(0).substr(1), get_tsv_column(edges, "source_symbol").at(0));
}

TEST(Symbols, TravelWithTheModuleTable) {
    const NamedStudy study;
    const ProcessResult found = study.run(
        "sed -E 's/\\tg([0-9])/\\tSYM\\1/g' sets.gmt > symbols.gmt;"
        "gclust mmc expression.tsv --gene-names names.csv | tee m.tsv | gclust enrich --sets symbols.gmt");
    ASSERT_EQ(found.status, 0) << found.err;
    EXPECT_THAT(found.err, HasSubstr("matched 26 of 30"));
    EXPECT_EQ(split_tsv(study.read("m.tsv")).at(0).back(), "symbol");
    const std::string edges = study.run("gclust network m.tsv --expression expression.tsv").out;
    EXPECT_EQ(std::ranges::count(split_tsv(edges).at(0), "source_symbol"), 1);
}

TEST(Symbols, ModulesMeetATableWhoseIdsAreSpeltAnotherWay) {
    const NamedStudy study;
    ASSERT_EQ(study.run("sed '2,$s/^g/G/' modules.tsv > upper.tsv; printf 'G30\\nSYM29\\n' > keep.txt").status, 0);
    for (const std::string command :
         {"gclust eigengenes --expression expression.tsv ", "gclust extract --expression expression.tsv ",
          "gclust compare modules.tsv - < "}) {
        const ProcessResult respelt = study.run(command + "upper.tsv");
        EXPECT_THAT(respelt.err, HasSubstr("letter case"));
        EXPECT_EQ(respelt.out, study.run(command + "modules.tsv").out);
    }
    const ProcessResult kept = study.run("gclust filter expression.tsv --top 1 --keep keep.txt --gene-names names.csv");
    EXPECT_THAT(get_tsv_column(kept.out, "gene"), testing::ElementsAre(testing::_, "g29", "g30"));
}

TEST(Symbols, CollapseProbesToGenes) {
    const Scratch scratch;
    scratch.write("e.csv", "probe,a,b,c\np1,1,2,3\np2,9,9,9\np3,5,NA,7\np4,0,1,0\np4,2,1,4\n");
    scratch.write("n.csv", "probe,symbol\np1,TP53\np2,MYC\np3,TP53\n");
    const auto collapse_probes = [&](const std::string& how) {
        return scratch.run("gclust prepare e.csv --gene-names n.csv --collapse " + how).out;
    };
    EXPECT_EQ(collapse_probes("highest"), "gene\ta\tb\tc\nTP53\t5\tNA\t7\nMYC\t9\t9\t9\np4\t2\t1\t4\n");
    EXPECT_EQ(collapse_probes("mean"), "gene\ta\tb\tc\nTP53\t3\t2\t5\nMYC\t9\t9\t9\np4\t1\t1\t2\n");
    EXPECT_EQ(collapse_probes("sum"), "gene\ta\tb\tc\nTP53\t6\tNA\t10\nMYC\t9\t9\t9\np4\t2\t2\t4\n");
    expect_error_exit(scratch.run("head -n 4 e.csv | gclust prepare --collapse mean"), 1, "--gene-names");
}

}  // namespace
}  // namespace gclust::test

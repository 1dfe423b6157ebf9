// Names, symbols and gene sets, from files to results.

#include "io/reading.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

class Names : public testing::Test {
protected:
    ProcessResult run(const std::string& script) const {
        return scratch.run(fmt::format("cases='{}'\n{}", get_case_path(""), script));
    }
    Scratch scratch;
};

TEST_F(Names, SheetsAreJoinedWithANote) {
    for (const auto& [name, how] : {std::pair{"r_names", "as R rewrites them"}, {"path_names", "without their path"}}) {
        const ProcessResult joined =
            run(fmt::format("t=\"$cases/{}\"; printf 'gene\\tmodule\\nm1_0\\t1\\nm1_1\\t1\\n' | gclust traits "
                            "--expression \"$t.tsv\" --samples \"$t\"_samples.csv",
                            name));
        EXPECT_THAT(get_tsv_column(joined.out, "n"), ElementsAre("20"));
        EXPECT_THAT(joined.err, HasSubstr(fmt::format("matched 20 names {}", how)));
    }
}

TEST_F(Names, SetsMatchVersionsLetterCaseAndGroups) {
    for (const char* edit : {"", "s/ENSXXG/ensxxg/", "s/^ENS/Q1;ENS/"}) {
        const ProcessResult found =
            run(fmt::format("sed '{}' \"$cases/set_ids.tsv\" | gclust enrich --sets \"$cases/set_ids.gmt\"", edit));
        EXPECT_THAT(get_tsv_column(found.out, "module"), ElementsAre("1", "2")) << edit;
        EXPECT_THAT(get_tsv_column(found.out, "set"), ElementsAre("set1", "set2"));
        EXPECT_THAT(get_tsv_column(found.out, "overlap"), ElementsAre("10", "10"));
    }
}

TEST_F(Names, EveryProgramsSetsAreRead) {
    const auto count_matched_genes = [&](const std::string& name) {
        return get_tsv_column(
            run("gclust enrich \"$cases/sets/modules.tsv\" --summary s.json --sets \"$cases\"/sets/" + name).out,
            "genes");
    };
    for (const char* name :
         {"clean.gmt", "biomart.tsv", "gene2go.tsv", "msigdbr.csv", "r_write_csv.csv", "msigdb.json", "weights.gmt"}) {
        EXPECT_THAT(count_matched_genes(name), ElementsAre(testing::StartsWith("GA1,GA2"), "GA5,GA6")) << name;
        EXPECT_EQ(scratch.read_json("s.json")["sets"], 2) << name;
    }
    EXPECT_THAT(count_matched_genes("columns.gmx"),
                ElementsAre("GA1,GA2,GA3", "GA5,GA6,GA7,GA8", "GA10,GA11,GA12,GA9"));
}

TEST_F(Names, SymbolsComeFromAFileOrFromTheTable) {
    scratch.write("modules", "gene\tmodule\nENSG1.1\t1\nENSG2.7\t1\nENSG5.1\t2\nENSG6.1\t2\n");
    const std::string enrich = "gclust enrich modules --summary s.json --sets \"$cases/sets/clean.gmt\"";
    expect_error_exit(run(enrich), 1, "--gene-names");
    for (const char* names :
         {"ENSG1\tGa1\tGene Expression\nENSG2\tGa2\tGene Expression\nENSG5\tGa5\tGene Expression\nENSG6\tGa6\tGene "
          "Expression\n",
          "entrez,biotype,Gene name,id\n1,x,GA1,ENSG1\n2,x,GA2,ENSG2\n5,x,GA5,ENSG5\n6,x,GA6,ENSG6\n",
          "ENSEMBL SYMBOL\n1 ENSG1 GA1\n2 ENSG2 GA2\n3 ENSG5 GA5\n4 ENSG6 NA\n5 ENSG6 GA6\n"}) {
        scratch.write("names", names);
        EXPECT_THAT(get_tsv_column(run(enrich + " --gene-names names").out, "set"), ElementsAre("setA", "setB"))
            << names;
        EXPECT_EQ(scratch.read_json("s.json")["matched"], 4);
    }
    scratch.write("modules", "gene\tmodule\tsymbol\np1\t1\tGA1\np2\t1\tGA2\n");
    EXPECT_THAT(get_tsv_column(run(enrich).out, "set"), ElementsAre("setA"));
    EXPECT_THAT(run("gclust mmc \"$cases/layouts/gds.soft\" --sets \"$cases/sets/clean.gmt\" --report r.html").err,
                HasSubstr("matched 4 of 6 genes"));
}

TEST_F(Names, ASheetsDatesAreLabels) {
    const std::string prepare =
        "cd \"$cases/workbooks\"; gclust prepare expression.tsv --regress prep --samples sheet_dates.";
    ASSERT_EQ(split_tsv(run(prepare + "csv").out).size(), 6U);
    EXPECT_EQ(run(prepare + "xlsx").out, run(prepare + "csv").out);
}

TEST_F(Names, GraphmlHoldsOnlyWhatXmlAllows) {
    scratch.write("t", "gene\ta\tb\tc\nx\xef\xbf\xbf\t1\t2\t4\nx\xef\xbf\xbe\t1\t3\t4\n");
    scratch.write("m", "gene\tmodule\nx\xef\xbf\xbf\t1\nx\xef\xbf\xbe\t1\n");
    const std::string graph = run("gclust network m --expression t --format graphml").out;
    EXPECT_THAT(graph, HasSubstr("<node id=\"x\ufffd\">"));
    EXPECT_THAT(graph, HasSubstr("<node id=\"x\ufffd~2\">"));
    EXPECT_EQ(graph.find("\xef\xbf\xbf"), std::string::npos);
    EXPECT_EQ(graph.find("\xef\xbf\xbe"), std::string::npos);
}

TEST_F(Names, PrepareJoinsFilesOfOneSample) {
    const ProcessResult joined =
        run("for s in a b c; do cp \"$cases/layouts/kallisto_one_sample.tsv\" $s.tsv; done; gclust prepare a.tsv b.tsv "
            "c.tsv --summary s.json");
    EXPECT_THAT(joined.out, testing::StartsWith("gene\ta\tb\tc\nENST1\t3649.1\t3649.1\t3649.1\n"));
    EXPECT_EQ(scratch.read_json("s.json")["set_aside_columns"], nlohmann::json({"length", "eff_length", "tpm"}));
}

TEST_F(Names, RealTablesAreReadWhole) {
    SKIP_WITHOUT_REAL_DATA();
    for (const char* name :
         {"bsub.tsv.gz", "ecoli.tsv.gz", "leukaemia.tsv.gz", "liver.tsv.gz", "liver_male.tsv.gz", "lymphoma.tsv.gz",
          "metabolites.tsv", "muscle_counts.tsv.gz", "saureus.tsv.gz", "wine.tsv", "yeast_gaps.tsv.gz"}) {
        EXPECT_THAT(read_table(get_real_data_path(name)).set_aside_columns, testing::IsEmpty()) << name;
    }
}

}  // namespace
}  // namespace gclust::test

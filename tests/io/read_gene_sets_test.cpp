
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "gclust/annotate/match_sets.hpp"
#include "gclust/core/error.hpp"
#include "io/read_gene_sets.hpp"
#include "support/files.hpp"

namespace gclust::test {
namespace {

/// Each set with the genes that it matches, as in "x: a b; y: c; ".
std::string describe_matches(const std::string& file, const std::vector<std::string>& genes = {"a", "b", "c"}) {
    const MatchedSets matched = match_sets(read_gene_sets(Scratch().write("sets", file), genes), genes);
    std::string text;
    for (Index set = 0; set < matched.sets.size(); ++set) {
        text += matched.sets[set].name + ':';
        for (Index gene = 0; gene < genes.size(); ++gene) {
            if (std::ranges::count(matched.sets_of_gene[gene], set) > 0) text += ' ' + genes[gene];
        }
        text += "; ";
    }
    return text;
}

std::string format_gaf_line(const char* id, const char* symbol, const char* qualifier, const char* term,
                            const char* synonyms) {
    return fmt::format("DB\t{}\t{}\t{}\t{}\tPMID:1\tIDA\t\tP\t5'-\"end\", x\t{}\tprotein\ttaxon:1\t20200101\tDB\t\t\n",
                       id, symbol, qualifier, term, synonyms);
}

TEST(GeneSets, EveryLayoutGivesTheSameSets) {
    for (const char* file : {
             "x\tfirst\ta\tb\ta\ny\t\tc\tstranger\n",
             "# a comment\r\ny\tna\tc\t\t\r\n\r\nx\tna\ta\tb\r\nempty\tna\r\n",
             "x\tna\ta\ny\tna\tc\nx\tna\tb\n",
             "x\ta\tb\ny\tc\n",
             "a\tx\nb\tx\nc\ty\n",
             "gene,keyword\na,x\nb,x\nc,y\nc,NA\nb,\n",
             "term\tgene\nx\ta\nx\tb\ny\tc\n",
             "gene\tterm\tname\na\tx\tfirst\nb\tx\tfirst\nc\ty\tsecond\n",
         }) {
        EXPECT_EQ(describe_matches(file), "x: a b; y: c; ") << file;
    }
}

TEST(GeneSets, TablesOfAnyProgramGiveTheSameSets) {
    for (const char* file : {
             // R: write.table, stack, a padded list, an incidence matrix and jsonlite
             "\"term\" \"gene\"\n\"1\" \"x\" \"a\"\n\"2\" \"x\" \"b\"\n\"3\" \"y\" \"c\"\n",
             "\"\",\"values\",\"ind\"\n\"1\",\"a\",\"x\"\n\"2\",\"b\",\"x\"\n\"3\",\"c\",\"y\"\n",
             "\"\",\"x\",\"y\"\n\"1\",\"a\",\"c\"\n\"2\",\"b\",NA\n",
             "x\ty\na\tTRUE\tFALSE\nb\tTRUE\tFALSE\nc\tFALSE\tTRUE\n",
             R"({"x": ["a", "b"], "y": "c"})",
             // Headings that no list has, and none at all
             ("Gene stable ID,Transcript stable ID,Reactome ID,Gene "
              "name\nE1,T1,x,a\nE1,T2,x,a\nE2,T3,x,b\nE3,T4,y,c\nE4,T5,,d\n"),
             "9606\tH\tx\ta\n9606\tH\tx\tb\n9606\tH\ty\tc\n",
             "x\ta\tActivation\t123\nx\tb\tActivation\t456\ny\tc\tRepression\t789\n",
             "Our sets\n\ncollection;set;note;symbol\nH;x;;A\nH;x;;B\nH;y;;C\n",
             // NCBI, and tables of results
             ("#tax_id\tGeneID\tGO_ID\tQualifier\n1\ta\tx\tenables\n1\tb\tx\tenables\n1\tc\tx\tNOT "
              "enables\n1\tc\ty\tenables\n"),
             "Term\tP-value\tGenes\nx\t0.1\ta;b\ny\t0.2\tc;d\n",
             "x\tfirst\ta,b\ny\tsecond\tc,d\n",
             // GMX, and GMT that looks like a table
             "x\ty\nfirst\tsecond\na\tc\nb\n",
             "z\tpathway\tu\tv\tw\nx\tpathway\ta\tb\tu\ny\tpathway\tu\tv\tc\n",
             "x\t\ta,1.0\tb,0.5\t\ny\t\tc,1.0\t\n",
         }) {
        EXPECT_EQ(describe_matches(file), "x: a b; y: c; ") << file;
    }
}

TEST(GeneSets, RowNumbersAreNotEntrezIds) {
    EXPECT_EQ(describe_matches(",gs_name,entrez_gene\n1,x,3\n2,x,900\n3,y,901\n", {"1", "2", "3"}), "x: 3; ");
}

TEST(GeneSets, RegulatorsAreTheSetsOfTheirTargets) { EXPECT_EQ(describe_matches("a\tb\na\tc\n"), "a: b c; "); }

TEST(GeneSets, ASetSpeltTwoWaysIsNamed) {
    EXPECT_THAT(read_gene_sets(Scratch().write("sets", "a\tRepair\nb\trepair.\n"), {"a", "b"}).warnings,
                testing::ElementsAre(testing::HasSubstr("'Repair' and 'repair.'")));
}

TEST(GeneSets, BrokenJsonIsNamed) {
    EXPECT_THAT([] { describe_matches(R"({"x": ["a")"); },
                testing::ThrowsMessage<DataError>(testing::HasSubstr("not valid JSON")));
}

TEST(GeneSets, ASetMayBeNamedAfterAGene) { EXPECT_EQ(describe_matches("a\ta\tb\nb\tb\tc\n"), "a: b; b: c; "); }

TEST(GeneSets, ACellMayListTermsButAKeywordStaysWhole) {
    EXPECT_EQ(describe_matches("Entry\tKeywords\na\tDNA repair;Zinc\nb\tZinc\n"), "DNA repair: a; Zinc: a b; ");
    EXPECT_EQ(describe_matches("x\tcitric acid; PC 16:0/18:1\n", {"citric acid", "PC 16:0/18:1"}),
              "x: citric acid PC 16:0/18:1; ");
    EXPECT_EQ(describe_matches("a\tGO:1, GO:2\nb\tGO:2\nc\tDNA repair, late\n"),
              "DNA repair, late: c; GO:1: a; GO:2: a b; ");
}

TEST(GeneSets, GafMatchesByIdSymbolOrUnambiguousSynonymAndHonoursNot) {
    const std::string file = "!gaf-version: 2.2\n" + format_gaf_line("P1", "a", "enables", "GO:1", "old|shared|b") +
                             format_gaf_line("P2", "b", "NOT|enables", "GO:1", "shared") +
                             format_gaf_line("P2", "b", "", "GO:2", "shared") +
                             format_gaf_line("P3", "a", "", "GO:2", "");
    EXPECT_EQ(describe_matches(file), "GO:1: a; GO:2: a b; ");
    EXPECT_EQ(describe_matches(file, {"P1", "P2"}), "GO:1: P1; GO:2: P2; ");
    EXPECT_EQ(describe_matches(file, {"old", "shared"}), "GO:1: old; GO:2: old; ");
    EXPECT_THAT([&] { describe_matches(file + "DB\tP4\tc"); },
                testing::ThrowsMessage<DataError>(testing::HasSubstr("line 6")));
}

TEST(GeneSets, AListIsNoSetFile) {
    EXPECT_THAT([] { describe_matches("a\nb\n"); },
                testing::ThrowsMessage<DataError>(testing::HasSubstr("no gene sets")));
}

}  // namespace
}  // namespace gclust::test

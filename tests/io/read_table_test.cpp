#include "io/reading.hpp"

namespace gclust::test {
namespace {

const std::string small = "a,b,c|g1:1,2,3|g2:4.5,5,-6";

TEST(ReadTable, FindsTheTableAmongOtherLines) {
    for (const char* text : {
             "gene, a, b, c\ng1 , 1, 2, 3 \n\n  \ng2, 4.5, +5, \u22126\n",
             "gene\ta\tb\tc\r\ng1\t1\t2\t3\rg2\t4.5\t5\t-6",
             "sep=;\ngene;a;b;c\ng1;1;2;3\ng2;4,5;5;-6\n",
             "```tsv\ngene\ta\tb\tc\ng1\t1\t2\t3\n# a remark\ng2\t4.5\t5\t-6\n```\n",
             "Exported,today\nBy,me\ngene,a,b,c\ng1,1,2,3\ng2,4.5,5,-6\n\nValues are log2\n",
             ",control,,treated\ngene,a,b,c\ng1,1,2,3\ng2,4.5,5,-6\n",
             "group,x,x,y\ngene,a,b,c\ng1,1,2,3\ng2,4.5,5,-6\n",
             "gene,a,b,c\n,ng,ng,ng\nClass,0,0,1\ng1,1,2,3\ng2,4.5,5,-6\nTotal,5.5,7,-3\n",
             "gene,a,b,c\ng1,1,2,3,\ng2,4.5,5,-6,\n",
             ",a,b,c\ngene,,,\ng1,1,2,3\ng2,4.5,5,-6\nNote: TPM,,,\n",
             "a,b,c,\ng1,1,2,3,\ng2,4.5,5,-6,\n",
             ",,,,,\n,gene,a,,b,c\n,g1,1,,2,3\n,g2,4.5,,5,-6\n",
             "       a   b   c\ng1   1.0   2   3\ng2   4.5   5  -6\n",
             "a b c\ng1 1,0 2 3\ng2 4,5 5 -6\n",
             "# gene a b c\ng1 1 2 3\ng2 4.5 5 -6\n",
             "# made by a script\n#OTU ID\ta\tb\tc\ng1\t1\t2\t3\ng2\t4.5\t5\t-6\n",
             "\"gene\",\"a\",\"b\",\"c\"\n\"g1\",\"1\",\"2\",\"3\"\n\"g2\",\"4,5\",\"5\",\"-6\"\n",
             "gene,a,b,c\ng1,1,2,3\ng2,\"4,5\",5,-6\n",
             "gene,note,a,b,c\ng1,\"two\r\nlines, and more\",1,2,3\ng2,x;y,4.5,5,-6\n",
         }) {
        EXPECT_EQ(capture_error([&] { EXPECT_EQ(parse_and_serialize(text), small) << text; }), "no error") << text;
    }
}

TEST(ReadTable, FindsTheIdsAndTheSamples) {
    for (const char* text : {
             ",gene,a,b,c\n0,g1,1,2,3\n1,g2,4.5,5,-6\n",
             "\"\",\"gene\",\"a\",\"b\",\"c\"\n\"7\",\"g1\",1,2,3\n\"19\",\"g2\",4.5,5,-6\n",
             "gene a b c\n1 g1 1 2 3\n2 g2 4.5 5 -6\n",
             "No.,Probe Set ID,a,b,c\n1,g1,1,2,3\n2,g2,4.5,5,-6\n",
             "a,b,c,gene\n1,2,3,g1\n4.5,5,-6,g2\n",
             "a,b,c,\n1.0,2,3,g1\n4.5,5,-6,g2\n",
             "description,a,b,c,gene\nx,1,2,3,g1\ny,4.5,5,-6,g2\n",
             "gene,Entrez ID,Length,a,b,c\ng1,7157,300,1,2,3\ng2,672,400,4.5,5,-6\n",
             "gene,baseMean,log2FoldChange,padj,a,b,c\ng1,2,1,0.1,1,2,3\ng2,1,0,NA,4.5,5,-6\n",
         }) {
        EXPECT_EQ(capture_error([&] { EXPECT_EQ(parse_and_serialize(text), small) << text; }), "no error") << text;
    }
    EXPECT_EQ(parse_and_serialize(",symbol,a\n672,BRCA1,1\n7157,TP53,2\n"), "a|672:1|7157:2");
    EXPECT_EQ(parse_and_serialize("gene,Start,Middle\ng1,1,2\n"), "Start,Middle|g1:1,2");
    EXPECT_THAT(get_load_error("a,b,c\n1.5,2,3\n4.5,5,6\n"), HasSubstr("column 1 (a) contains values, not ids"));
}

TEST(ReadTable, OptionsChooseColumns) {
    const std::string text = "probe,symbol,gc,a,b,c\np1,g1,0.4,1,2,3\np2,g2,0.5,4.5,5,-6\n";
    EXPECT_EQ(parse_and_serialize(text, {.id_column = "symbol", .skip_columns = {"gc"}}), small);
    EXPECT_EQ(parse_and_serialize(text, {.id_column = "2", .skip_columns = {"3"}}), small);
    EXPECT_THAT(get_load_error(text, {.id_column = "name"}),
                HasSubstr("no column 'name' for ‹id-column›; it has probe, symbol"));
    EXPECT_THAT(join_load_messages(load_text("gene,a,b,Mean\ng1,1,3,2\n")), HasSubstr("‹skip-columns› 'Mean'"));
}

TEST(ReadTable, TellsNumericSampleNamesFromData) {
    EXPECT_EQ(parse_and_serialize("ID_REF,7,3\ng1,1,2\n"), "7,3|g1:1,2");
    EXPECT_EQ(parse_and_serialize("analyte,01005,01010\ng1,1,2\n"), "01005,01010|g1:1,2");
    EXPECT_EQ(load_text("x,0,1,2,4,8,12,24,48\ng1,1,2,3,4,5,6,7,8\n").table.samples.size(), 8U);
    EXPECT_THAT(get_load_error("geneA,7,3\ngeneB,1,2\n"), HasSubstr("looks like data"));
    EXPECT_THAT(get_load_error("g1,kinase,7.5,NA\ng2,ligase,1,2\n"), HasSubstr("looks like data"));
}

TEST(ReadTable, NeverDropsASampleForItsBadCells) {
    EXPECT_THAT(get_load_error("gene,a,b\ng1,low,1\ng2,low,2\ng3,low,3\ng4,1,4\n"),
                HasSubstr("line 2, column 2 (a): 'low'"));
    EXPECT_THAT(get_load_error("gene,a,b\ng1,<0.1,1\ng2,<0.2,2\n"), HasSubstr("line 2, column 2 (a): '<0.1'"));
    EXPECT_THAT(get_load_error("gene,a,b\ng1,<LOD,<LOD\ng2,1,2\n"), HasSubstr("line 2, column 2 (a): '<LOD'"));
    EXPECT_THAT(get_load_error("gene,a,b\ng1,1,2\ng2,1e999,2\n"), HasSubstr("line 3, column 2 (a): '1e999'"));
    // Excel turns a few symbols into numbers, and annotation may start late.
    EXPECT_EQ(parse_and_serialize("gene,x,a\ng1,44621,1\ng2,A,2\ng3,B,3\ng4,C,4\n"), "a|g1:1|g2:2|g3:3|g4:4");
    std::string late = "gene,remark,a\n";
    for (int row = 0; row < 500; ++row) late += fmt::format("g{},{},1\n", row, row == 499 ? "odd" : "");
    EXPECT_THAT(load_text(late).table.samples, ElementsAre("a"));
}

TEST(ReadTable, ReadsThousandsOnlyWhereTheyAreCertain) {
    EXPECT_EQ(parse_and_serialize("gene\ta\tb\tc\ng1\t1,234.5\t1,234,567\t1\u00a0234\n"),
              "a,b,c|g1:1234.5,1234567,1234");
    EXPECT_EQ(parse_and_serialize("gene;a;b\ng1;1.234,5;2,5\n"), "a,b|g1:1234.5,2.5");
    EXPECT_EQ(parse_and_serialize("gene\ta\ng1\t1,234\ng2\t0,567\n"), "a|g1:1.234|g2:0.567");
    EXPECT_THAT(get_load_error("gene\ta\ng1\t987\ng2\t1.650\n"),
                HasSubstr("line 3: in '1.650' the point may be a decimal mark"));
    EXPECT_EQ(parse_and_serialize("gene\ta\ng1\t987\ng2\t1.650\n", {.decimal = ','}), "a|g1:987|g2:1650");
    EXPECT_THAT(get_load_error("gene\ta\ng1\t1.5\ng2\t2.5\ng3\t3,5\n"),
                HasSubstr("line 4, column 2 (a): '3,5' has a different decimal mark"));
}

TEST(ReadTable, ANumberMayStandForMissing) {
    EXPECT_EQ(parse_and_serialize("gene,a,b\ng1,-999,0\n", {.missing = {"-999"}}), "a,b|g1:nan,0");
}

TEST(ReadTable, StrayQuotesSwallowNoRows) {
    EXPECT_THAT(load_text("gene\ta\n\"g1\t1\ng2\t2\ng3\"\t3\n").table.genes, ElementsAre("\"g1", "g2", "g3\""));
    EXPECT_THAT(get_load_error("gene,a\n\"g1,1\ng2,2\ng3\",3\n"), HasSubstr("line 2: a quote is never closed"));
}

TEST(ReadTable, IdsCannotBreakRowsOrColumns) {
    EXPECT_THAT(load_text("gene,a\n\"x\ty\",1\n\"x\ny\",2\n").table.genes, ElementsAre("x y", "x y~2"));
}

TEST(ReadTable, NoticesARowCutShort) {
    EXPECT_THAT(get_load_error("gene\ta\tb\ng1\t1\t2\ng2\t3"),
                HasSubstr("line 3: 2 fields, not 3; the input is truncated"));
}

TEST(ReadTable, NamesTheFirstFaultOfALargeTable) {
    std::string text = "gene\ta\tb\n";
    for (int row = 2; row < 100'000; ++row) text += fmt::format("g{}\t1{}\n", row, row % 30'000 == 0 ? "" : "\t2");
    EXPECT_THAT(get_load_error(text), HasSubstr("line 30000: 2 fields"));
}

TEST(ReadTable, KnowsWhereEachValueStands) {
    const std::string text = "# title\ngene,symbol,a,b\ng1,x,1,2\n\ng2,y,3,4\n";
    EXPECT_EQ(load_text(text).format_location(1, 0), "line 5, column 3 (a)");
    EXPECT_EQ(load_text(text, {.transpose = true}).format_location(1, 0), "line 3, column 4 (b)");
}

}  // namespace
}  // namespace gclust::test

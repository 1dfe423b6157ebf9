#include "io/read_text.hpp"

#include "core/random.hpp"
#include "gclust/annotate/sample_sheet.hpp"
#include "io/archives.hpp"
#include "io/join_samples.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

TextTable parse_sheet(const std::string& bytes, const ReadOptions& options = {}) {
    return read_text_table(Scratch().write("sheet", bytes), options);
}

Texts parse_list(const std::string& bytes) { return read_list(Scratch().write("list", bytes)); }

TEST(TextTable, SheetsReadAlikeHoweverSaved) {
    for (const char* text : {
             "sample\tgroup\n01005\ta b\n1-A\t\n",
             "\xef\xbb\xbfsample,group,,\r\n01005,a b,,\r\n1-A,,,\r\n,,,\r\n",
             "Our study;\n;\nsample; group\n01005; a b\n1-A;\n",
             "Details,Values\nsample,group\n01005,a b\n1-A,\n",
             "#sample\tgroup\n01005\ta b\n1-A\t\n",
             "# made, by hand\n\"sample\" \"group\"\n\"01005\" \"a b\"\n\"1-A\" \"\"\n",
         }) {
        const TextTable table = parse_sheet(text);
        EXPECT_THAT(table.header, ElementsAre("sample", "group")) << text;
        EXPECT_THAT(table.rows, ElementsAre(Texts{"01005", "a b"}, Texts{"1-A", ""})) << text;
    }
}

TEST(TextTable, RowNamesHaveAnEmptyHeading) {
    const TextTable table = parse_sheet("\"dose\"\n\n\"s1\";0,5\n\"s2\";2\n");
    EXPECT_THAT(table.header, ElementsAre("", "dose"));
    EXPECT_THAT(table.lines, ElementsAre(3, 4));
    EXPECT_EQ(table.decimal, ',');
}

TEST(TextTable, ThousandsAreReadOrRefused) {
    EXPECT_EQ(parse_sheet("sample\tx\ns1\t1,234.5\n").rows[0][1], "1234.5");
    const std::string doubtful = "sample\tx\ty\ns1\t1,234\t0.5\ns2\t987\t1.5\n";
    EXPECT_THAT(capture_error([&] { parse_sheet(doubtful); }),
                HasSubstr("line 2: in '1,234' the comma may be a decimal mark"));
    EXPECT_EQ(parse_sheet(doubtful, {.decimal = '.'}).rows[0][1], "1234");
}

TEST(TextTable, RefusesRaggedAndEmptyTables) {
    EXPECT_THAT(capture_error([] { parse_sheet("sample,x,y\ns1,1,2\ns2,1\n"); }),
                HasSubstr("sheet: line 3: 2 fields, not 3"));
    EXPECT_THAT(capture_error([] { parse_sheet("sample,x\n"); }), HasSubstr("no data rows"));
}

TEST(TextTable, TheExpressionTablesOptionsDoNotApply) {
    EXPECT_THAT(parse_sheet("sample,x\ns1,1\n", {.transpose = true, .no_header = true}).header,
                ElementsAre("sample", "x"));
}

TEST(TextTable, AccentsJoinHoweverTheyAreStored) {
    const TextTable text = parse_sheet("sample,group\n\u00e91,caf\u00e9\ns2,cafe\u0301\ns3,tea\ns4,tea\n");
    const SampleSheet joined = join_samples(text, {"e\u03011", "s2", "s3", "s4"}, {});
    EXPECT_THAT(joined.traits.at(0).values, ElementsAre(0, 0, 1, 1));
}

TEST(TextRows, KeepsRaggedRowsWithTheirLines) {
    const TextRows text = read_text_rows(
        Scratch().write("sets", compress_bytes("!gaf\n\ns1\t\ta, b\t\t\r\ns2\t\"x\ta\tb\ns3 \t x y\u00a0\t\ta\tb\n")));
    EXPECT_THAT(text.rows, ElementsAre(ElementsAre("!gaf"), ElementsAre("s1", "", "a, b"),
                                       ElementsAre("s2", "\"x", "a", "b"), ElementsAre("s3", "x y", "", "a", "b")));
    EXPECT_THAT(text.lines, ElementsAre(1, 3, 4, 5));
}

TEST(ReadTextRows, TakesPlainCellsWholeAsTheReaderWouldSplitThem) {
    // A tab at the end sends the whole of a row through the reader.
    const Texts pieces{"\t", "\t", "\tgene1\tgene2\tgene3", "x", "TP53", " ", "\u00a0", "\u00e9"};
    Random random(1);
    std::string plain, tabbed;
    for (int row = 0; row < 500; ++row) {
        std::string line = "set\tabout";
        for (std::size_t left = random.draw_below(20); left > 0; --left)
            line += pieces[random.draw_below(pieces.size())];
        plain += line + "\n";
        tabbed += line + "\t\n";
    }
    const Scratch scratch;
    const TextRows whole = read_text_rows(scratch.write("a", plain)),
                   split = read_text_rows(scratch.write("b", tabbed));
    ASSERT_EQ(whole.rows.size(), 500U);
    for (std::size_t row = 0; row < 500; ++row)
        EXPECT_TRUE(std::ranges::equal(whole.rows[row], split.rows.at(row))) << row;
}

TEST(List, TakesLinesOrAColumn) {
    for (const char* text : {
             "geneA\nheat shock 70\n#12",
             "# chosen by hand\r\ngene\r\n geneA \r\n\r\nheat shock 70\r\n#12\r\n",
             "score,Gene\n1,geneA\n2,heat shock 70\n3,#12\n",
             "probe_id\tp\ngeneA\t1\nheat shock 70\t2\n#12\t3\n",
             "\"\",\"x\"\n\"1\",\"geneA\"\n\"2\",\"heat shock 70\"\n\"3\",\"#12\"\n",
         }) {
        EXPECT_THAT(parse_list(text), ElementsAre("geneA", "heat shock 70", "#12")) << text;
    }
    EXPECT_THAT(parse_list("TP53, EGFR\n"), ElementsAre("TP53", "EGFR"));
    EXPECT_THAT(parse_list("2,3-diol\nglucose\n"), ElementsAre("2,3-diol", "glucose"));
    EXPECT_THAT(capture_error([] { parse_list("gene\n"); }), HasSubstr("contains no ids"));
}

}  // namespace
}  // namespace gclust::test

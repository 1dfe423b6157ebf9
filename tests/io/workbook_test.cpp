// What ECMA-376 says of dates, merged cells, escapes and parts.

#include <fmt/ranges.h>

#include "io/archives.hpp"
#include "io/module_table.hpp"
#include "io/read_text.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

std::string get_workbook_path(const std::string& name) { return get_case_path("workbooks/" + name); }

/// A row of a sheet. A cell that starts with a digit is a number.
std::string format_row_xml(const Texts& cells) {
    std::string xml = "<row>";
    for (const std::string& cell : cells)
        xml +=
            cell.empty() ? "<c/>" : fmt::format("<c t='{}'><v>{}</v></c>", std::isdigit(cell[0]) ? "n" : "str", cell);
    return xml + "</row>";
}

std::string format_merges_xml(const Texts& ranges) {
    return fmt::format("<mergeCells><mergeCell ref='{}'/></mergeCells>", fmt::join(ranges, "'/><mergeCell ref='"));
}

std::string read_formatted_value(const std::string& serial, const std::string& code,
                                 const std::string& properties = "") {
    const std::string styles = "<numFmts><numFmt numFmtId='164' formatCode='" + code +
                               "'/></numFmts><cellXfs><xf/><xf numFmtId='164'/></cellXfs>";
    const std::string rows =
        format_row_xml({"sample", "when"}) + "<row><c t='str'><v>a</v></c><c s='1'><v>" + serial + "</v></c></row>";
    return read_text_table(Scratch().write("book", create_workbook({{"data", rows}}, "", styles, properties)))
        .rows[0][1];
}

TEST(Workbook, DatesAreReadAsACsvFileHasThem) {
    EXPECT_EQ(read_text_table(get_workbook_path("sheet_dates.xlsx")).rows,
              read_text_table(get_workbook_path("sheet_dates.csv")).rows);
    EXPECT_EQ(read_formatted_value("45296", "[$-409]d\\-mmm;@"), "2024-01-05");
    EXPECT_EQ(read_formatted_value("45296.75", "dd/mm/yyyy hh:mm"), "2024-01-05 18:00:00");
    EXPECT_EQ(read_formatted_value("43834", "mmm", "date1904='1'"), "2024-01-05");
    EXPECT_EQ(read_formatted_value("59", "yyyy-mm-dd"), "1900-02-28");
    EXPECT_EQ(read_formatted_value("61", "yyyy-mm-dd"), "1900-03-01");
    EXPECT_EQ(read_formatted_value("1.5", "[h]:mm"), "36:00:00");
    for (const char* code : {"General", "0.0 \"days\"", "[Red]0.00E+00", "0\\h", "#,##0_)", "@"})
        EXPECT_EQ(read_formatted_value("45296", code), "45296") << code;
}

TEST(Workbook, IdsThatBecameDatesAreNamed) {
    EXPECT_THAT(read_table(get_workbook_path("date_genes.xlsx")).warnings,
                ElementsAre(testing::ContainsRegex("spreadsheet .* 2 ids into dates.*2024-03-01, 2024-09-02")));
    EXPECT_THAT(load_text("gene,a\n1-Mar,1\nTP53,2\n").warnings, ElementsAre(HasSubstr("1 id into dates")));
}

TEST(Workbook, AMergedCellHoldsForItsRange) {
    EXPECT_THAT(read_module_table(get_workbook_path("modules_merged.xlsx")).partition.module,
                ElementsAre(1, 1, 1, 2, 2));
    EXPECT_EQ(std::ranges::count(read_text_table(get_workbook_path("sheet_merged.xlsx")).rows, "ctrl",
                                 [](const Texts& cells) { return cells[0]; }),
              4);
    const std::string values = format_row_xml({"g1", "1", "2", "3", "4"}) + format_row_xml({"g2", "5", "6", "7", "8"});
    EXPECT_THAT(load_text(create_workbook({{"data", format_row_xml({"gene", "wt", "", "ko", ""}) + values +
                                                        format_merges_xml({"B1:C1", "D1:E1"})}}))
                    .table.samples,
                ElementsAre("wt", "wt~2", "ko", "ko~2"));
    // A title, a row of groups above the samples' names, and a footnote.
    const std::string rows = format_row_xml({"Table S1"}) + format_row_xml({"gene", "wt", "", "ko", ""}) +
                             format_row_xml({"", "a", "b", "c", "d"}) + values + format_row_xml({"Note: TPM"}) +
                             format_merges_xml({"A1:E1", "A2:A3", "B2:C2", "D2:E2", "A6:XFD1048576"});
    EXPECT_EQ(parse_and_serialize(create_workbook({{"data", rows}})), "a,b,c,d|g1:1,2,3,4|g2:5,6,7,8");
}

TEST(Workbook, ASheetMayHaveHeadingsForGroupsOfColumns) {
    const std::string rows = format_row_xml({"Details", "", "Values"}) +
                             format_row_xml({"treatment", "sample", "age"}) + format_row_xml({"ctrl", "a", "3"}) +
                             format_merges_xml({"A1:B1"});
    EXPECT_THAT(read_text_table(Scratch().write("book", create_workbook({{"data", rows}}))).header,
                ElementsAre("treatment", "sample", "age"));
}

TEST(Workbook, EscapesAreDecoded) {
    const Table table = read_table(get_workbook_path("escapes.xlsx")).table;
    EXPECT_EQ(table.genes[0], "GA1");
    EXPECT_THAT(table.samples, ElementsAre("WT rep1", "pos_x0120_y0340", "s3", "s4"));
    EXPECT_THAT(load_text(create_workbook({{"data", format_row_xml({"gene", "_xD83E__xDDEC_", "a_x00_x_x0041_"}) +
                                                        format_row_xml({"g", "1", "2"})}}))
                    .table.samples,
                ElementsAre("\U0001F9EC", "a_x00_xA"));
}

TEST(Workbook, PartsAreFoundThroughTheirRelationships) {
    for (const char* name : {"parts_at_root.xlsx", "parts_renamed.xlsx"})
        EXPECT_THAT(serialize_table(read_table(get_workbook_path(name)).table),
                    testing::StartsWith("s1,s2,s3,s4|GA1:1.5,2.75,4.5,3.75|GA2:3,"));
    const auto relationship = [](const std::string& type, const std::string& target) {
        return fmt::format(
            "<Relationships><Relationship Id='r' Type='http://purl.oclc.org/ooxml/{}' Target='{}'/></Relationships>",
            type, target);
    };
    std::map<std::string, std::string> files{
        {"_rels/.rels", relationship("officeDocument", "/book/Main.xml")},
        {"book/main.xml", "<workbook><sheets><sheet name='a' r:id='r'/></sheets></workbook>"},
        {"book/_rels/main.xml.rels", relationship("worksheet", "../my%20sheet.xml")},
        {"my sheet.xml", "<worksheet><sheetData>" + format_row_xml({"gene", "a"}) + format_row_xml({"g", "1"}) +
                             "</sheetData></worksheet>"}};
    EXPECT_EQ(parse_and_serialize(create_archive(files)), "a|g:1");
    files["book/main.xml"] = "<document/>";
    EXPECT_THAT(get_load_error(create_archive(files)), HasSubstr("no workbook"));
}

}  // namespace
}  // namespace gclust::test

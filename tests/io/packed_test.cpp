#include "io/archives.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

using namespace std::string_literals;

const std::string text = "gene\ta\tb\ng1\t1\t2\ng2\t3\t4\n";
const std::string table = "a,b|g1:1,2|g2:3,4";

TEST(Packed, EveryPackingReadsAlike) {
    for (const int filter : {ARCHIVE_FILTER_GZIP, ARCHIVE_FILTER_BZIP2, ARCHIVE_FILTER_XZ, ARCHIVE_FILTER_ZSTD}) {
        const std::string packed = compress_bytes(text, filter);
        EXPECT_EQ(parse_and_serialize(packed), table) << filter;
        EXPECT_EQ(parse_and_serialize(create_archive({{"t.tsv", text}}, ARCHIVE_FORMAT_TAR_USTAR, filter)), table)
            << filter;
        EXPECT_NE(get_load_error(packed.substr(0, packed.size() - 6)), "no error") << filter;
    }
    EXPECT_EQ(parse_and_serialize(create_archive({{"t.tsv", text}, {"__MACOSX/._t.tsv", "x"}})), table);
    EXPECT_EQ(parse_and_serialize(compress_bytes(compress_bytes(text))), table);
    EXPECT_THAT(get_load_error(create_archive({{"a.tsv", text}, {"b.tsv", text}})),
                HasSubstr("2 files (a.tsv, b.tsv)"));
}

TEST(Packed, GzipMayHaveManyMembersOfAnySize) {
    EXPECT_EQ(parse_and_serialize(compress_bytes(text.substr(0, 11)) + compress_bytes(text.substr(11)) +
                                  compress_bytes("") + "\0\0"s),
              table);
    const std::string comment = "# " + std::string(std::size_t{20} << 20, 'x') + '\n';
    EXPECT_EQ(parse_and_serialize(compress_bytes(comment) + compress_bytes(text)), table);
}

TEST(Packed, GzipsChecksumCounts) {
    std::string packed = compress_bytes(text);
    packed[packed.size() - 6] ^= 1;
    EXPECT_THAT(get_load_error(packed), HasSubstr("gzip data is damaged"));
}

TEST(Packed, OtherFormatsAreNamed) {
    EXPECT_THAT(get_load_error("\xd0\xcf\x11\xe0\xa1\xb1"), HasSubstr("save it as xlsx"));
    EXPECT_THAT(get_load_error("\x89HDF\r\n"), HasSubstr("HDF5"));
    EXPECT_THAT(get_load_error(compress_bytes("X\n\0\0\0\3"s)), HasSubstr("R data"));
    EXPECT_THAT(capture_error([] { read_table("absent.tsv"); }), HasSubstr("absent.tsv: cannot be read: No such file"));
}

TEST(Encoding, IsNeverGuessed) {
    std::string wide;
    for (const char letter : text) wide += {letter, '\0'};
    EXPECT_THAT(get_load_error(wide), HasSubstr("line 1: a zero byte"));
    EXPECT_EQ(parse_and_serialize(wide, {.encoding = "utf-16le"}), table);
    EXPECT_EQ(parse_and_serialize("\xff\xfe" + wide, {.encoding = "windows-1252"}), table);
    EXPECT_THROW(load_text(text, {.encoding = "klingon"}), UsageError);
    EXPECT_THAT(get_load_error(text + "g\x81\t1\t2\n", {.encoding = "shift_jis"}), HasSubstr("line 4: not shift_jis"));
}

TEST(Encoding, ALetterMayLieAcrossThePiecesThatThreadsCheck) {
    for (std::size_t before = 0; before <= 4; ++before) {
        const std::string start = "#" + std::string((std::size_t{1} << 20) - 1 - before, 'x');
        EXPECT_EQ(parse_and_serialize(fmt::format("{}\U0001F9EC\n{}", start, text)), table);
        EXPECT_THAT(get_load_error(fmt::format("{}\U0001F9EC\x80\n{}", start, text)), HasSubstr("not UTF-8"));
    }
}

const std::string strings = "<si><t>gene</t></si><si><r><t>g</t></r><r><t>1</t></r><rPh><t>ji</t></rPh></si>";
const std::string rows =
    "<row r='2'><c r='B2' t='s'><v>0</v></c><c t='str'><v>a</v></c><c "
    "t='inlineStr'><is><t>b&amp;\n\"c</t></is></c></row>"
    "<row><c r='B3' t='s'><v>1</v></c><c><f>1+1</f><v>2</v></c><c r='F3' s='1'/></row>"
    "<x:row r='9'><x:c r='B9'><x:v>7</x:v></x:c><x:c t='e'><x:v>#N/A</x:v></x:c><x:c><x:v>1E-3</x:v></x:c></x:row>";

TEST(Workbook, ReadsEveryKindOfCell) {
    const LoadedTable loaded = load_text(create_workbook({{"data", rows}}, strings));
    EXPECT_EQ(serialize_table(loaded.table), "a,b& \"c|g1:2,nan|7:nan,0.001");
    EXPECT_EQ(loaded.format_location(1, 0), "line 9, column 3 (a)");
    EXPECT_THAT(get_load_error(create_workbook({{"data", "<row><c r='A1'><f>1+1</f><v/></c></row>"}})),
                HasSubstr("A1 has a formula but no value"));
}

TEST(Workbook, PassesOverASheetOfNotes) {
    const std::string book =
        create_workbook({{"about", "<row><c t='str'><v>Notes</v></c></row>"}, {"data", rows}}, strings);
    EXPECT_THAT(join_load_messages(load_text(book)), HasSubstr("read the sheet 'data', and set aside about"));
    EXPECT_THAT(get_load_error(book, {.sheet = "about"}), testing::ContainsRegex("no data rows.*sheet 'about'"));
    EXPECT_THAT(get_load_error(book, {.sheet = "other"}), HasSubstr("no sheet 'other'; it has about, data"));
}

class Sparse : public testing::Test {
protected:
    LoadedTable load_matrix(const std::string& lines) const {
        scratch.write("GSM1_features.tsv",
                      "g1\tA\tGene Expression\ncd3\tB\tAntibody Capture\ng2\tC\tGene Expression\n");
        scratch.write("GSM1_barcodes.tsv.gz", compress_bytes("x\ny\nz\n"));
        return read_table(scratch.write("GSM1_matrix.mtx", "%%MatrixMarket matrix coordinate real general\n" + lines));
    }
    std::string matrix_refusal(const std::string& lines) const {
        return capture_error([&] { load_matrix(lines); });
    }
    Scratch scratch;
};

TEST_F(Sparse, ReadsGeosNamesAndOnlyGenes) {
    const LoadedTable loaded = load_matrix("3 3 3\n1 2 5\r\n2 2 9\n3  3\t0.5");
    EXPECT_EQ(serialize_table(loaded.table), "x,y,z|g1:0,5,0|g2:0,0,0.5");
    EXPECT_THAT(join_load_messages(loaded), HasSubstr("set aside 1 feature"));
}

TEST_F(Sparse, RefusesWhatDoesNotAddUp) {
    EXPECT_THAT(matrix_refusal("3 3 2\n1 2 5\n"), HasSubstr("declares 2 entries but holds 1"));
    EXPECT_THAT(matrix_refusal("3 3 1\n0 2 5\n"), HasSubstr("line 3: the entry is outside"));
    EXPECT_THAT(matrix_refusal("3 3 1\n1 2 x\n"), HasSubstr("line 3: 'x' is not a finite number"));
    EXPECT_THAT(matrix_refusal("4 3 0\n"), HasSubstr("features.tsv: has 3 lines, but the matrix declares 4"));
}

TEST_F(Sparse, DeclaredSizesPastTheLimitsAreRefused) {
    EXPECT_THAT(matrix_refusal("1000000000 3 1\n"), HasSubstr("1000000000 rows are past the limit"));
    EXPECT_THAT(matrix_refusal("3 1000000000 1\n"), HasSubstr("1000000000 columns are past the limit"));
    EXPECT_THAT(matrix_refusal("30000 1000000 1\n"), HasSubstr("would take 240 GB"));
    EXPECT_THAT(get_load_error("#1.2\n1000000000\t1\nName\tDescription\ta\n"),
                HasSubstr("1000000000 rows are past the limit"));
}

TEST(Limits, SmallFilesThatUnpackToGigabytesAreRefused) {
    const auto bomb = [](const std::string& unit, int filter) {
        std::string block = unit;
        while (block.size() < std::size_t{1} << 22) block += block;
        const std::string member = compress_bytes(block, filter);
        std::string packed;
        for (int copy = 0; copy < 2000; ++copy) packed += member;
        return packed;
    };
    EXPECT_THAT(get_load_error(bomb("x", ARCHIVE_FILTER_GZIP)), HasSubstr("a line is past the limit of 256 MB"));
    EXPECT_THAT(get_load_error(bomb("x", ARCHIVE_FILTER_ZSTD)), HasSubstr("a line is past the limit of 256 MB"));
    EXPECT_THAT(get_load_error(bomb("g\t1\n", ARCHIVE_FILTER_GZIP)), HasSubstr("rows are past the limit"));
}

}  // namespace
}  // namespace gclust::test

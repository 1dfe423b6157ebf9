#include "io/registry/file_formats.hpp"

#include <gmock/gmock.h>

#include <set>

#include "io/archives.hpp"
#include "io/reading.hpp"
#include "io/registry/format_table.hpp"

namespace gclust::test {
namespace {

TEST(FileFormats, HaveDistinctKeysAndExtensions) {
    std::set<std::string_view> names;
    for (const io::FileFormat& format : io::get_file_formats()) {
        EXPECT_TRUE(names.insert(format.key).second) << format.key;
        for (const std::string_view extension : format.extensions)
            EXPECT_TRUE(names.insert(extension).second) << extension;
    }
}

TEST(FileFormats, NoSignatureIsShadowed) {
    for (const io::FileFormat& format : io::get_file_formats()) {
        for (const io::Signature& signature : format.signatures) {
            const std::string bytes = std::string(signature.offset, 'a') + std::string(signature.bytes);
            EXPECT_EQ(io::detect_format(bytes).key, format.key);
        }
    }
}

TEST(FileFormats, AnArchiveIsNotTakenForItsMember) {
    const std::string member = read_file(get_case_path("hdf5/bulk.h5ad"));
    EXPECT_EQ(io::detect_format(create_archive({{"bulk.h5ad", member}}, ARCHIVE_FORMAT_TAR_USTAR)).key, "tar");
}

TEST(FileFormats, ParallelZstandardAndMacZipAreRead) {
    const std::string expected = serialize_table(read_table(get_case_path("archives/archive_content.tsv")).table);
    for (const std::string name : {"pzstd.tsv.zst", "mac_accent.zip"})
        EXPECT_EQ(serialize_table(read_table(get_case_path("archives/" + name)).table), expected) << name;
}

TEST(FileFormats, OnlyPlainOrGzippedTextIsRewritable) {
    const Scratch scratch;
    const auto is_rewritable = [&](const std::string& bytes) {
        return io::is_rewritable_file(scratch.write("table.tsv", bytes));
    };
    const std::string text = "gene\ta\nx\t1\n", tar = create_archive({{"a", text}}, ARCHIVE_FORMAT_TAR_USTAR);
    EXPECT_TRUE(is_rewritable(text));
    EXPECT_TRUE(is_rewritable(compress_bytes(text)));
    for (const std::string& bytes :
         {create_workbook({{"a", ""}}), tar, compress_bytes(tar), compress_bytes(text, ARCHIVE_FILTER_XZ),
          read_file(get_case_path("hdf5/bulk.h5ad")), read_file(get_case_path("hdf5/mudata.h5mu")),
          compress_bytes("%%MatrixMarket matrix coordinate real general\n")}) {
        EXPECT_FALSE(is_rewritable(bytes));
    }
}

TEST(FileFormats, AnOutputMayNotHaveAnotherFormatsExtension) {
    for (const char* path : {"-", "a", "a.tsv", "a.TSV.gz", "a.txt", "a.gz", "a.csv/b", "a.v2", "a.h5ad", "/dev/fd/3"})
        EXPECT_NO_THROW(io::check_output_extension(path, {"tsv", "h5ad"})) << path;
    for (const char* path : {"a.csv", "a.CSV.gz", "a.xlsx", "a.h5", "a.h5ad.gz", "a.tsv.xz", "a.tar.gz", "a.json"})
        EXPECT_THROW(io::check_output_extension(path, {"tsv", "h5ad"}), UsageError) << path;
}

}  // namespace
}  // namespace gclust::test

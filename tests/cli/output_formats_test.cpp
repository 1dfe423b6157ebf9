#include <gmock/gmock.h>

#include <filesystem>

#include "io/reading.hpp"

namespace gclust::test {
namespace {

TEST(OutputFormats, AFileThatHoldsMoreThanItsTableIsNeverReplaced) {
    const Scratch scratch;
    for (const std::string source : {"hdf5/bulk.h5ad", "archives/mac_accent.zip", "../forms/same/excel_title.xlsx"}) {
        const std::string bytes = read_file(get_case_path(source));
        for (const char* name : {"x.hdf5", "x.xlsx", "x.tsv", "x"}) {
            scratch.write(name, bytes);
            const ProcessResult result = scratch.run(fmt::format("gclust prepare {0} -o {0}", name));
            EXPECT_EQ(result.status, 2) << source << " as " << name;
            EXPECT_THAT(result.err, HasSubstr("would overwrite the input"));
            EXPECT_TRUE(scratch.read(name) == bytes);
        }
    }
}

TEST(OutputFormats, GzippedTextIsRewrittenInPlace) {
    const Scratch scratch;
    const ProcessResult result = scratch.run(
        "printf 'id,a,b,c\\nx,1,2,3\\ny,3,1,2\\n' | gzip >x.gz && gclust prepare x.gz -o x.gz && gzip -dc x.gz");
    EXPECT_EQ(result.out, "gene\ta\tb\tc\nx\t1\t2\t3\ny\t3\t1\t2\n") << result.err;
}

TEST(OutputFormats, AWrongExtensionIsRejectedBeforeAnyInputIsRead) {
    const Scratch scratch;
    scratch.write("other.h5ad", "kept");
    std::filesystem::create_symlink("other.h5ad", scratch.get_path("link.tsv"));
    for (const auto& [arguments, expected_extension] :
         {std::pair("modules absent -o other.h5ad", ".tsv"),
          {"modules absent -o link.tsv", ".tsv"},
          {"modules absent -o out.csv", ".tsv"},
          {"modules absent --summary out.tsv", ".json"},
          {"modules absent --report out.pdf", ".html"},
          {"filter absent --scores other.h5ad", ".tsv"},
          {"prepare absent -o out.xlsx", ".tsv or .h5ad"},
          {"report absent --expression absent2 -o out.tsv", ".html"},
          {"extract absent --gmt -o out.tsv", ".gmt"},
          {"extract absent -o out.gmt", ".tsv"},
          {"tree absent --expression absent2 --format newick -o out.tsv", ".nwk"},
          {"network absent --expression absent2 --format tsv -o out.graphml", ".tsv"},
          {"plot absent --expression absent2 --format svg -o out.png", ".svg"},
          {"manual --format bash -o out.md", ".txt"}}) {
        const ProcessResult result = scratch.run(fmt::format("gclust {}", arguments));
        EXPECT_EQ(result.status, 2) << arguments;
        EXPECT_THAT(result.err, HasSubstr(fmt::format("end the name in {}", expected_extension))) << arguments;
    }
    EXPECT_EQ(scratch.read("other.h5ad"), "kept");
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(ExtractCommand, WritesAListThatFilterKeeps) {
    const Study study;
    const ProcessResult outcome = study.run("gclust extract modules.tsv --module 3 | tee list");
    EXPECT_EQ(outcome.out, "gene\ng19\ng20\ng21\ng22\ng23\ng24\n");
    EXPECT_EQ(study.run("gclust filter expression.tsv --threshold 1e9 --keep list | cut -f 1").out, outcome.out);
}

TEST(ExtractCommand, WritesRowsThatCanBeClusteredAgain) {
    const Study study;
    const std::string rows = "gclust extract modules.tsv --module 3,0 --expression expression.tsv";
    EXPECT_EQ(study.run(rows).out, study.run("sed 2,19d expression.tsv").out);
    EXPECT_EQ(get_tsv_column(study.run(rows + "| gclust mmc").out, "gene").size(), 12);
    EXPECT_THAT(study.run("sed -i /g20/d expression.tsv; " + rows).err, HasSubstr("lacks 1 gene: g20"));
}

TEST(ExtractCommand, WritesGmtThatEnrichReads) {
    const ProcessResult outcome = Study().run("gclust enrich modules.tsv --sets <(gclust extract modules.tsv --gmt)");
    EXPECT_THAT(get_tsv_column(outcome.out, "set"), ElementsAre("1", "2", "3"));
    EXPECT_THAT(get_tsv_numbers(outcome.out, "overlap"), ElementsAre(10, 8, 6));
}

TEST(ExtractCommand, KeepsModuleOneApartFromTen) {
    const Study study;
    study.write("m.tsv", "gene\tmodule\na\t10\nb\t1\n");
    EXPECT_EQ(study.run("gclust extract m.tsv --module 1").out, "gene\nb\n");
    expect_error_exit(study.run("gclust extract m.tsv --module 2"), 1, "there are 0, 1, 10");
}

}  // namespace
}  // namespace gclust::test


#include <gmock/gmock.h>

#include <cmath>

#include "gclust/core/error.hpp"
#include "io/join_samples.hpp"
#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsNan;
using testing::ThrowsMessage;

SampleSheet join_sheet_text(const std::string& file, const std::vector<std::string>& samples,
                            const SheetOptions& options = {}) {
    return join_samples(read_text_table(Scratch().write("sheet", file)), samples, options);
}

/// A sheet of one column beside the names.
SampleSheet join_single_column(const std::string& heading, const std::vector<std::string>& cells,
                               const SheetOptions& options = {}) {
    std::string file = "name\t" + heading + '\n';
    std::vector<std::string> samples;
    for (const std::string& cell : cells) {
        file += samples.emplace_back("s" + std::to_string(samples.size())) + '\t' + cell + '\n';
    }
    return join_sheet_text(file, samples, options);
}

TEST(SampleSheet, JoinsByUnchangedNamesAndListsMisses) {
    const SampleSheet sheet = join_sheet_text(
        "\xEF\xBB\xBF"
        "dose;name\r\n3,5;a b\r\n9;1_2\r\n1;01_2\r\n2;1-A\r\n",
        {"01_2", "1-A", "a b", "lost"});
    ASSERT_EQ(sheet.traits.size(), 1);
    EXPECT_THAT(sheet.traits[0].values, ElementsAre(1, 2, 3.5, IsNan()));
    EXPECT_THAT(sheet.unlisted, ElementsAre("lost"));
    EXPECT_THAT(sheet.unused, ElementsAre("1_2"));
}

TEST(SampleSheet, LevelsGoByNumberOrElseAsInTheSheet) {
    const auto read_levels = [](const std::vector<std::string>& fields) {
        return join_single_column("x", fields, {.categorical = {"x"}}).traits.at(0).levels;
    };
    EXPECT_THAT(read_levels({"120", "0", "NA", "15", "-0.5"}), ElementsAre("-0.5", "0", "15", "120"));
    EXPECT_THAT(read_levels({"day 10", "day 2", "day 2.5"}), ElementsAre("day 2", "day 2.5", "day 10"));
    EXPECT_THAT(read_levels({"30min", "2h", "1d"}), ElementsAre("30min", "2h", "1d"));
    const Trait strain = join_sheet_text("id\tstrain\na\twt\nb\tmut\n", {"b", "a"}).traits.at(0);
    EXPECT_THAT(strain.levels, ElementsAre("wt", "mut"));
    EXPECT_THAT(strain.values, ElementsAre(1, 0));
}

TEST(SampleSheet, ADeclaredOrderOfLevelsIsKeptUnlessItOnlySortsNumbersAsText) {
    TextTable table = read_text_table(Scratch().write("sheet", "id\tx\na\tT2\nb\tT10\nc\tT1\n"));
    table.categories[1] = {"T10", "unused", "T2", "T1"};
    EXPECT_THAT(join_samples(table, {"a", "b", "c"}).traits.at(0).levels, ElementsAre("T10", "T2", "T1"));
    table.categories[1] = {"T1", "T10", "T2"};
    EXPECT_THAT(join_samples(table, {"a", "b", "c"}).traits.at(0).levels, ElementsAre("T1", "T2", "T10"));
}

TEST(SampleSheet, RefusesWhatCannotBeJoined) {
    EXPECT_THAT([] { join_sheet_text("name\tx\na\t1\n", {"Xa"}); },
                ThrowsMessage<DataError>(AllOf(HasSubstr("'Xa'"), HasSubstr("'a'"))));
    EXPECT_THAT([] { join_sheet_text("name\tx\na\t1\na\t2\n", {"a"}); },
                ThrowsMessage<DataError>(HasSubstr("lines 2 and 3")));
    EXPECT_THAT([] { join_single_column("x", {"1"}, {.covariates = {"y"}}); },
                ThrowsMessage<DataError>(HasSubstr("there are name, x")));
}

TEST(SampleSheet, SamplesOfOneNameShareARow) {
    EXPECT_THAT(join_sheet_text("name\tx\na\t1\nb\t2\na\t1\n", {"a", "b", "a~2"}).traits.at(0).values,
                ElementsAre(1, 2, 1));
}

TEST(SampleSheet, AnAccentMayBeSpeltEitherWay) {
    EXPECT_THAT(join_sheet_text("name\tx\ne\u0301\t1\n\u00f6\t2\n", {"\u00e9", "o\u0308"}).traits.at(0).values,
                ElementsAre(1, 2));
}

TEST(SampleSheet, NoneIsALevelAmongWordsAndMissingAmongNumbers) {
    EXPECT_THAT(join_single_column("drug", {"None", "aspirin", "NA"}).traits.at(0).values, ElementsAre(0, 1, IsNan()));
    EXPECT_THAT(join_single_column("dose", {"None", "2", "-9"}, {.missing = {"-9"}}).traits.at(0).values,
                ElementsAre(IsNan(), 2, IsNan()));
}

TEST(SampleSheet, TellsNumberedGroupsFromAmounts) {
    const std::vector<std::string> uneven{"3", "7", "7", "7", "12"};
    for (const char* heading : {"subject", "PatientID", "mouse_no", "seq.batch"}) {
        EXPECT_TRUE(join_single_column(heading, uneven).traits.at(0).is_text()) << heading;
    }
    for (const char* heading : {"age", "lipid", "cells_per_mouse", "run_time"}) {
        EXPECT_FALSE(join_single_column(heading, uneven, {.covariates = {heading}}).covariates.at(0).is_text())
            << heading;
    }
    for (const std::vector<std::string>& cells :
         {std::vector<std::string>{"1", "1", "1", "2", "2", "3", "3"}, {"17", "40", "23", "17", "40", "23"}}) {
        EXPECT_TRUE(join_single_column("who", cells, {.covariates = {"who"}}).covariates.at(0).is_text());
        EXPECT_FALSE(join_single_column("day", cells).traits.at(0).is_text());
    }
    EXPECT_TRUE(join_single_column("age", uneven, {.categorical = {"age"}}).traits.at(0).is_text());
    EXPECT_FALSE(join_single_column("batch", uneven, {.numeric = {"batch"}}).traits.at(0).is_text());
}

TEST(SampleSheet, NamesAWordAmongNumbers) {
    const std::vector<std::string> cells{"1.5", "2", "n.d.", "4"};
    EXPECT_THAT(join_single_column("age", cells).warnings, ElementsAre(HasSubstr("line 4 has 'n.d.'")));
    EXPECT_THAT([&] { join_single_column("age", cells, {.covariates = {"age"}}); },
                ThrowsMessage<DataError>(HasSubstr("line 4")));
    EXPECT_THAT(join_sheet_text("id\tx\ty\na\t1.5\t2,5\nb\t2.5\t3,5\n", {"a", "b"}).warnings,
                ElementsAre(HasSubstr("line 2 has '2,5'")));
    EXPECT_THAT(join_single_column("tissue", {"gut", "gut.", "skin"}).warnings,
                ElementsAre(HasSubstr("'gut' and 'gut.'")));
    EXPECT_THAT(join_single_column("sex", {"M", "m", "F"}).warnings, ElementsAre(HasSubstr("'M' and 'm'")));
}

}  // namespace
}  // namespace gclust::test

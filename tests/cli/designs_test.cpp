#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <span>

#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

/// The study of tests/expected/make_designs.R.
struct DesignStudy : Scratch {
    DesignStudy() {
        for (const std::string name : {"modules.tsv", "expression.tsv", "samples.tsv"})
            write(name, read_file(get_source_path("tests/expected/designs_" + name)));
    }

    /// `sheet_program` is an awk program that edits the sheet first.
    ProcessResult run_traits(const std::string& options, const std::string& sheet_program = "") const {
        return run(fmt::format(R"(awk -F'\t' -v OFS='\t' '{} 1' samples.tsv >sheet.tsv
            gclust traits modules.tsv --expression expression.tsv --samples sheet.tsv --permutations 0 {})",
                               sheet_program, options));
    }
};

/// The header, and the rows whose column `test` is `name`.
std::string filter_test_rows(const std::string& table, const std::string& name) {
    const auto rows = split_tsv(table);
    std::string kept;
    for (const std::vector<std::string>& row : rows) {
        if (&row != &rows.front() && !std::ranges::contains(row, name)) continue;
        for (const std::string& field : row) kept += field + (&field == &row.back() ? '\n' : '\t');
    }
    return kept;
}

TEST(Designs, EffectsAndPValuesEqualThoseOfR) {
    const DesignStudy study;
    std::map<std::pair<std::string, std::string>, std::vector<std::vector<std::string>>> cases;
    const auto rows = split_tsv(read_file(get_source_path("tests/expected/designs_tests.tsv")));
    for (const auto& row : std::span(rows).subspan(1)) cases[{row[0], row[1]}].push_back(row);
    ASSERT_EQ(cases.size(), 17);
    for (const auto& [key, expected] : cases) {
        SCOPED_TRACE(key.first);
        const ProcessResult result = study.run_traits(key.first);
        ASSERT_EQ(result.status, 0) << result.err;
        const std::string table = filter_test_rows(result.out, key.second);
        const std::vector<double> effects = get_tsv_numbers(table, "effect"), p = get_tsv_numbers(table, "p");
        ASSERT_GE(p.size(), expected.size());
        for (std::size_t i = 0; i < expected.size(); ++i) {
            EXPECT_THAT(effects[i], testing::NanSensitiveDoubleNear(
                                        expected[i][3] == "NA" ? NAN : std::stod(expected[i][3]), 1e-7));
            EXPECT_NEAR(p[i] / std::stod(expected[i][4]), 1, 1e-6);
        }
    }
}

TEST(Designs, ATransientResponseIsFoundByTestingTimePointsAsGroups) {
    const std::string command =
        fmt::format("gclust traits {0}_modules.tsv --expression {0}.tsv --samples {0}_samples.csv --trait minute",
                    get_source_path("tests/cases/time_as_line"));
    const std::string table = Scratch().run(command).out;
    EXPECT_GT(get_tsv_numbers(filter_test_rows(table, "numeric"), "q").at(0), 0.05);
    EXPECT_LT(get_tsv_numbers(filter_test_rows(table, "overall"), "q").at(0), 1e-6);
    EXPECT_THAT(get_tsv_column(Scratch().run(command + " --numeric minute").out, "test"),
                AllOf(Each("numeric"), testing::SizeIs(testing::Gt(0))));
}

TEST(Designs, AReferenceReplacesTheTestsOfLevelsByContrasts) {
    const std::string table = DesignStudy().run_traits("--trait minute --reference minute=15.0 | head -n 5").out;
    EXPECT_THAT(get_tsv_column(table, "test"), ElementsAre("numeric", "overall", "contrast", "contrast"));
    EXPECT_THAT(get_tsv_column(table, "level"), ElementsAre("NA", "NA", "0", "120"));
}

TEST(Designs, AContrastWithARareReferenceHasNoP) {
    const std::string table = filter_test_rows(
        DesignStudy().run_traits("--trait batch --reference batch=w", R"(NR == 4 { $8 = "w" })").out, "contrast");
    EXPECT_THAT(get_tsv_column(table, "p"), AllOf(Each("NA"), testing::SizeIs(9)));
    EXPECT_THAT(get_tsv_column(table, "note"), Each(HasSubstr("too few replicates")));
}

TEST(Designs, AnEmptyCombinationOfLevelsGivesNAAndAReason) {
    for (const std::string unit : {"", " --unit donor"}) {
        const ProcessResult result =
            DesignStudy().run_traits("--trait strain:minute" + unit, R"($3 == "wt" && $6 == 15 { $6 = "NA" })");
        EXPECT_THAT(get_tsv_column(result.out, "p"), ElementsAre("NA", "NA", "NA"));
        EXPECT_THAT(get_tsv_column(result.out, "note"), Each(HasSubstr("a combination of levels without a sample")));
        EXPECT_THAT(result.err, HasSubstr("a combination of levels without a sample"));
    }
}

TEST(Designs, SeparationGivesNAAndAReasonAndACovariateWithoutEventsDoesNot) {
    const DesignStudy study;
    // The times follow the gene of module 2.
    study.run(R"(grep '^g2' expression.tsv | tr '\t' '\n' | awk '{ print NR == 1 ? "days" : $1 + 10 }' |
        paste samples.tsv - >both.tsv; mv both.tsv samples.tsv)");
    const std::string table = filter_test_rows(study.run_traits("--trait age --survival days,event").out, "survival");
    EXPECT_THAT(get_tsv_column(table, "p"), ElementsAre(Not("NA"), "NA", Not("NA")));
    EXPECT_THAT(get_tsv_column(table, "note").at(1), HasSubstr("separation"));

    // The samples of a batch without events leave the risk sets in the limit.
    const auto get_p_values = [&](const std::string& event) {
        const std::string program = fmt::format(R"($8 == "x" {{ $11 = "{}" }})", event);
        return get_tsv_numbers(study.run_traits("--trait time --adjust batch", program).out, "p");
    };
    EXPECT_THAT(get_p_values("0"),
                AllOf(testing::SizeIs(3), testing::Pointwise(testing::DoubleNear(1e-6), get_p_values("NA"))));
}

TEST(Designs, OnlyAPlainPairOfTimeAndEventIsTakenAsSurvival) {
    const DesignStudy study;
    const auto rename = [](const std::string& time, const std::string& event) {
        return fmt::format(R"(NR == 1 {{ $10 = "{}"; $11 = "{}"; $12 = "a"; $13 = "b" }})", time, event);
    };
    const std::vector<std::string> expected = get_tsv_column(study.run_traits("--trait time").out, "p");
    ASSERT_EQ(expected.size(), 3);
    for (const auto& [time, event, labels] :
         std::vector<std::array<std::string, 3>>{{"OS.time", "OS", "0 1"},
                                                 {"time", "status", "1 2"},
                                                 {"OS_MONTHS", "OS_STATUS", "0:LIVING 1:DECEASED"},
                                                 {"survival_days", "vital_status", "Alive Dead"},
                                                 {"time_to_event", "Event", "FALSE TRUE"}}) {
        const std::string recode =
            fmt::format(R"($11 ~ /^[01]$/ {{ split("{}", to, " "); $11 = to[$11 + 1] }})", labels);
        const std::string table = study.run_traits("", rename(time, event) + recode).out;
        EXPECT_EQ(get_tsv_column(filter_test_rows(table, "survival"), "p"), expected) << time;
        EXPECT_THAT(get_tsv_column(table, "trait"), Each(AllOf(Not(time), Not(event))));
    }
    for (const auto& [time, event] : std::map<std::string, std::string>{
             {"smoking_years", "smoking_status"}, {"years", "status"}, {"os_time", "pfs_event"}})
        EXPECT_THAT(study.run_traits("", rename(time, event)).out, AllOf(HasSubstr(event), Not(HasSubstr("survival"))));
    EXPECT_THAT(get_tsv_column(study.run_traits("--trait time --numeric time").out, "test"),
                ElementsAre("numeric", "numeric", "numeric"));
}

TEST(Designs, BadDesignsAreRefusedWithTheirCause) {
    const DesignStudy study;
    expect_error_exit(study.run_traits("--reference strain"), 2, "COLUMN=LEVEL");
    expect_error_exit(study.run_traits("--reference strain=WT"), 1, "choose one of mut, wt");
    expect_error_exit(study.run_traits("--trait strain:hour"), 1, "no column is named 'hour'");
    expect_error_exit(study.run_traits("--trait strain:diet:minute"), 2, "two different columns");
    expect_error_exit(study.run_traits("--survival time"), 2, "TIME,EVENT");
    expect_error_exit(study.run_traits("--survival time,batch"), 1, "1 for an event");
    expect_error_exit(study.run_traits("--survival time,event", "NR == 2 { $10 = -1 }"), 1, "negative");
    expect_error_exit(study.run_traits("--trait time --unit donor"), 1, "several times or events in one unit");
}

}  // namespace
}  // namespace gclust::test

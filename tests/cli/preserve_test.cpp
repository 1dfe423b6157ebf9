#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string preserve = "gclust preserve truth.tsv --expression a.tsv ";

/// Cohorts a and b of four modules, of which b has rewired the third and lost the fourth. They are also both.tsv,
/// whose sheet pairs their first 60 samples.
struct Cohorts : Scratch {
    Cohorts() {
        const ProcessResult made = run(R"(set -e
            draw() { gclust simulate -q --genes 600 --modules 4 --noise 0.7 --truth truth.tsv "$@"; }
            draw --cohort 1 --samples 80 -o a.tsv
            draw --cohort 2 --samples 60 -o b.tsv
            cut -f 2- b.tsv | paste a.tsv - >both.tsv
            head -1 both.tsv | tr '\t' '\n' |
                awk -F _ -v OFS='\t' 'NR == 1 { print "sample", "group", "donor"; next } { print $0, $1 == "c1" ? "a" : "b", $2 }' >sheet.tsv)");
        EXPECT_EQ(made.status, 0) << made.err;
    }
};

TEST(PreserveCommand, NamesFilesOfOneNameByAsFewFoldersAsItTakes) {
    const Cohorts study;
    const ProcessResult outcome = study.run(R"(set -e
        mkdir -p secret/one secret/two && mv a.tsv secret/one/x.tsv && mv b.tsv secret/two/x.tsv
        gclust preserve truth.tsv --expression "$PWD/secret/one/x.tsv" --in "$PWD/secret/two/x.tsv" --report r.html)");
    EXPECT_THAT(get_tsv_column(outcome.out, "cohort"), AllOf(testing::SizeIs(4), Each("two/x.tsv")));
    EXPECT_THAT(study.read("r.html"), AllOf(HasSubstr("two/x.tsv"), testing::Not(HasSubstr("secret"))));
}

TEST(PreserveCommand, TellsKeptRewiredAndLostModules) {
    const Cohorts study;
    const ProcessResult outcome = study.run(preserve + "--in b.tsv --summary s.json");
    EXPECT_THAT(get_tsv_column(outcome.out, "verdict"), ElementsAre("preserved", "preserved", "preserved", "lost"));
    EXPECT_THAT(get_tsv_column(outcome.out, "cohort"), Each("b"));
    EXPECT_GT(std::stod(get_tsv_column(outcome.out, "hubs_r").at(0)), 0.3);
    EXPECT_LT(std::stod(get_tsv_column(outcome.out, "hubs_r").at(2)), -0.3);
    EXPECT_LT(std::stod(get_tsv_column(outcome.out, "differs_p").at(3)), 0.002);
    EXPECT_EQ(study.read_json("s.json")["cohorts"][0]["shared_genes"], 600);
}

TEST(PreserveCommand, GroupsThreadsAndTheOrderOfRowsChangeNothing) {
    const Cohorts study;
    const std::string expected = study.run(preserve + "--in b.tsv --threads 1").out;
    EXPECT_EQ(
        study.run("gclust preserve truth.tsv --expression both.tsv --samples sheet.tsv --by group --reference a").out,
        expected);
    EXPECT_EQ(study
                  .run("mkdir x; { head -1 b.tsv; tail -n +2 b.tsv | tac; } >x/b.tsv;" + preserve +
                       "--in x/b.tsv --threads 3")
                  .out,
              expected);
}

TEST(PreserveCommand, JoinsOrthologuesThroughGeneNames) {
    const Cohorts study;
    study.run(R"(mkdir x; sed '2,$s/^g/HUMAN/' b.tsv >x/b.tsv
        { echo -e 'id\tsymbol'; seq 600 | sed 's/.*/g&\tHUMAN&/'; } >names.tsv)");
    const ProcessResult unjoined = study.run(preserve + "--in x/b.tsv");
    EXPECT_EQ(unjoined.status, 1);
    EXPECT_THAT(unjoined.err, AllOf(HasSubstr("HUMAN1"), HasSubstr("--gene-names")));
    EXPECT_EQ(study.run(preserve + "--in x/b.tsv --gene-names names.tsv").out, study.run(preserve + "--in b.tsv").out);
}

TEST(PreserveCommand, AModuleWithTooFewSharedGenesHasAReason) {
    const Cohorts study;
    const ProcessResult outcome = study.run(
        "awk 'NR == FNR { gone[$1] = $2 == 2; next } !gone[$1]' truth.tsv b.tsv >c.tsv;" + preserve + "--in c.tsv");
    EXPECT_THAT(get_tsv_column(outcome.out, "verdict"), ElementsAre("preserved", "NA", "preserved", "lost"));
    EXPECT_EQ(get_tsv_column(outcome.out, "note").at(1), "fewer than 3 shared genes");
}

TEST(PreserveCommand, GivesThePrivateModulesOfAReferenceOrOfEachGroup) {
    const Cohorts study;
    const std::string listed = " --private | cut -f 2,3 | sort -u | grep '^[1-9]'";
    EXPECT_EQ(study.run(preserve + "--in b.tsv" + listed).out, "4\ta\n");
    EXPECT_EQ(study.run("gclust preserve truth.tsv --expression both.tsv --samples sheet.tsv --by group" + listed).out,
              "4\ta\n");
}

TEST(PreserveCommand, CopiesOfASubjectCountOnce) {
    const Cohorts study;
    const ProcessResult outcome = study.run(R"(
        cut -f 2- both.tsv | sed '1s/c/again_c/g' | paste both.tsv - >twice.tsv
        { cat sheet.tsv; tail -n +2 sheet.tsv | sed 's/^/again_/'; } >twice_sheet.tsv
        p() { gclust preserve truth.tsv --by group --unit donor --reference a "$@" | cut -f 8; }
        p --expression both.tsv --samples sheet.tsv >once
        p --expression twice.tsv --samples twice_sheet.tsv | diff once - && tail -1 once)");
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_LT(std::stod(outcome.out), 0.002);
}

TEST(PreserveCommand, RefusesWhatCannotBeCompared) {
    const Cohorts study;
    study.run("cut -f 1-4 b.tsv >three.tsv; cp a.tsv copy.tsv");
    for (const auto& [options, words] : std::vector<std::pair<std::string, std::string>>{
             {"", "name the other cohorts"},
             {"--in three.tsv", "three has 3 samples, and a cohort needs at least 4"},
             {"--in ./a.tsv", "is given twice"},
             {"--in copy.tsv", "a and copy hold the same values"},
             {"--samples sheet.tsv --by group", "needs at least two groups"},
             {"--in b.tsv --samples sheet.tsv --unit group", "a has 1 subject"}}) {
        const ProcessResult outcome = study.run(preserve + options);
        EXPECT_NE(outcome.status, 0) << options;
        EXPECT_EQ(outcome.out, "") << options;
        EXPECT_THAT(outcome.err, HasSubstr(words));
    }
}

TEST(PreserveCommand, DrawsFiguresAndAReport) {
    const Cohorts study;
    const ProcessResult outcome = study.run(preserve + "--in b.tsv --plot all.svg --report r.html &&" + preserve +
                                            "--in b.tsv --plot one.svg --module 4");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(study.read("one.svg"), HasSubstr("<image"));
    EXPECT_NE(study.read("all.svg"), study.read("one.svg"));
    EXPECT_THAT(study.read("r.html"), AllOf(HasSubstr(R"("verdict":"lost")"), HasSubstr("module 4 in each cohort")));
}

TEST(AcrossCohorts, EigengenesAndTraitsIgnoreEachCohortsLevelAndScale) {
    const Cohorts study;
    const ProcessResult outcome = study.run(R"(set -e
        mkdir x; awk -v OFS='\t' 'NR > 1 { for (i = 2; i <= NF; ++i) $i = 4 * $i - NR % 7 } 1' b.tsv >x/b.tsv
        gclust eigengenes truth.tsv --expression a.tsv --in b.tsv | sed -n 1,2p | awk '{ a[NR] = $0 } END {
            n = split(a[1], name); split(a[2], value); print "sample\tscore"
            for (i = 2; i <= n; ++i) print name[i] "\t" value[i] + (name[i] ~ /c2/) }' >score.tsv
        gclust traits truth.tsv --expression a.tsv --in x/b.tsv --samples score.tsv)");
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(get_tsv_column(outcome.out, "n").at(0), "140");
    EXPECT_NEAR(std::stod(get_tsv_column(outcome.out, "r").at(0)), 1, 1e-4);
}

TEST(PreserveCommand, AgreesWithWgcnaOnTheLiver) {
    SKIP_WITHOUT_REAL_DATA();
    const ProcessResult outcome =
        Scratch().run(fmt::format("gclust preserve {} --expression {} --in {}", get_real_data_path("liver_wgcna.tsv"),
                                  get_real_data_path("liver.tsv.gz"), get_real_data_path("liver_male.tsv.gz")));
    const std::vector<std::string> verdicts = get_tsv_column(outcome.out, "verdict");
    EXPECT_GE(std::ranges::count(verdicts, "preserved"), 15);
    EXPECT_NE(verdicts.at(17), "preserved");
}

}  // namespace
}  // namespace gclust::test

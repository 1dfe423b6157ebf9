#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string enrich = "gclust enrich modules.tsv --sets sets.gmt ";

TEST(EnrichCommand, EqualsPhyperAndPAdjust) {
    const Study study;
    const ProcessResult outcome =
        study.run("gzip sets.gmt; gclust enrich --sets sets.gmt.gz --min-overlap 0 --summary s.json < modules.tsv");
    expect_columns(outcome.out, study.read("r_enrich.tsv"));
    EXPECT_THAT(outcome.err, HasSubstr("matched 26 of 30 genes"));
    EXPECT_EQ(study.read_json("s.json")["tests"], 21);
    EXPECT_EQ(get_tsv_column(outcome.out, "genes").at(0), "g01,g02,g03,g04,g05,g06,g07,g08");
}

TEST(EnrichCommand, ListingFewerRowsChangesNoQ) {
    const Study study;
    for (const auto& [option, rule] :
         {std::pair{"", "$3 >= 2"}, {"--fdr 0.05", "$5 <= 0.05"}, {"--top 1", "$3 >= 2 && !seen[$1]++"}}) {
        expect_columns(study.run(enrich + option).out,
                       study.run(fmt::format("awk 'NR == 1 || {}' r_enrich.tsv", rule)).out);
    }
}

TEST(EnrichCommand, LimitsTheSizeOfSets) {
    const ProcessResult outcome = Study().run(enrich + "--min-set-size 7 --max-set-size 8 --min-overlap 0");
    EXPECT_THAT(outcome.err, HasSubstr("made 6 tests"));
    EXPECT_THAT(get_tsv_numbers(outcome.out, "set_size"), testing::Each(testing::AnyOf(7, 8)));
}

TEST(EnrichCommand, TakesABackgroundAndKeepsTinyPValues) {
    const Study study;
    const ProcessResult outcome = study.run(R"(
        seq -f g%g 6221 > all
        { seq -f 'g%g,proteolysis' 66; seq -f 'g%g,ribosome' 101 600; } > sets.csv
        { echo gene,module; seq -f 'g%g,1' 17; seq -f 'g%g,2' 101 600; echo stranger,1; } |
            gclust enrich --sets sets.csv --background all)");
    EXPECT_THAT(get_tsv_column(outcome.out, "p"),
                ElementsAre(testing::MatchesRegex("2\\.9[12][0-9]*e-35"), testing::EndsWith("e-754")));
    EXPECT_NEAR(get_tsv_numbers(outcome.out, "log10_p").at(1), -753.8918, 1e-3);
    EXPECT_THAT(outcome.err, HasSubstr("1 gene that the background lacks"));
}

TEST(EnrichCommand, RepeatedIdsCountAsOneGene) {
    const Study study;
    expect_columns(
        study.run("{ cat modules.tsv; sed -n 2,4p modules.tsv; } | gclust enrich --sets sets.gmt --min-overlap 0").out,
        study.read("r_enrich.tsv"));
}

TEST(EnrichCommand, NoMatchShowsBothSides) {
    const ProcessResult outcome = Study().run("sed '2,$s/^g/h/' modules.tsv | gclust enrich --sets sets.gmt");
    expect_error_exit(outcome, 1, "'h01'");
    EXPECT_THAT(outcome.err, HasSubstr("'g01'"));
}

TEST(CurvatureSweep, GivesTheBestEnrichmentAtEachPairOfThresholds) {
    const Study study;
    study.run("gclust curvature expression.tsv --sweep sweep.tsv --sets sets.gmt");
    for (const std::string tcor : {"0.6", "0.7"}) {
        const ProcessResult best =
            study.run(fmt::format(R"(printf 'best_set\tbest_overlap\tbest_p\tbest_q\tbest_frequency\n'
            gclust curvature expression.tsv --tcor {} --tcurv 0.5 | gclust enrich --sets sets.gmt | sed 1d |
                LC_ALL=C sort -gk 4,4 | head -1 | cut -f 2-5,7)",
                                  tcor));
        ASSERT_EQ(split_tsv(best.out).size(), 2);
        expect_columns(study.run("grep -P '^(tcor|" + tcor + "\t0.5)\t' sweep.tsv").out, best.out);
    }
}

TEST(ModuleTableCommands, WithoutModulesWriteAHeaderAndSaySo) {
    const Study study;
    study.run("sed '2,$s/\t.*/\tgrey/' modules.tsv > none.tsv");
    for (const char* command :
         {"enrich --sets sets.gmt", "eigengenes --expression expression.tsv", "network --expression expression.tsv",
          "traits --expression expression.tsv --samples samples.tsv", "extract",
          "extract --expression expression.tsv"}) {
        const ProcessResult outcome = study.run(fmt::format("gclust {} none.tsv", command));
        EXPECT_EQ(outcome.status, 0) << command;
        EXPECT_EQ(split_tsv(outcome.out).size(), 1) << command;
        EXPECT_THAT(outcome.err, HasSubstr("none.tsv has no modules"));
    }
}

TEST(ModuleTableCommands, NeitherThreadsNorTheOrderOfRowsChangeAByte) {
    const Study study;
    study.run(fmt::format(R"(cp {0}/golub.tsv e; cp {0}/golub_samples.tsv s; cp {0}/golub_go.gmt.gz go
        awk 'NR == 1 {{ print "gene\tmodule"; next }} {{ print $1 "\t" NR % 33 }}' e > m
        for f in e m; do {{ head -1 $f; tail -n +2 $f | sort -r; }} > ${{f}}2; done
        # The first row of the sheet stays, since levels go in its order.
        {{ head -2 s; tail -n +3 s | sort -r; }} > s2)",
                          get_source_path("data")));
    for (const char* command : {"enrich --sets go", "eigengenes --expression e$n",
                                "network --expression e$n --format graphml", "traits --expression e$n --samples s$n"}) {
        const ProcessResult first = study.run(fmt::format("n=; gclust {} m --threads 1", command));
        EXPECT_GT(split_tsv(first.out).size(), 32) << command;
        EXPECT_TRUE(study.run(fmt::format("n=2; gclust {} m2 --threads 3", command)).out == first.out) << command;
    }
}

}  // namespace
}  // namespace gclust::test

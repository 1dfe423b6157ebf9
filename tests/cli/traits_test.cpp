#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/random.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string traits = "gclust traits modules.tsv --expression expression.tsv --samples samples.tsv ";

/// Exactly the levels with under three samples on either side have no p, and there are some.
void expect_p_unless_rare(const std::string& out) {
    const std::vector<double> n = get_tsv_numbers(out, "n"), level_n = get_tsv_numbers(out, "level_n");
    const std::vector<std::string> p = get_tsv_column(out, "p");
    for (std::size_t i = 0; i < p.size(); ++i) EXPECT_EQ(p[i] == "NA", level_n[i] < 3 || n[i] - level_n[i] < 3) << i;
    EXPECT_THAT(p, testing::Contains("NA"));
}

TEST(TraitsCommand, OneOddSampleGivesNoPAndNamesNoModule) {
    const Scratch scratch;
    // The features that are seen in site05 alone, which is the only sample of its plot.
    scratch.run(fmt::format(R"(cp {} e.tsv; cp {} s.tsv
        awk -F'\t' 'NR == 1 {{ print "gene\tmodule"; next }} {{ print $1 "\t" ($6 > 0 && $2 $3 $4 $5 $7 $8 ~ /^[0.]*$/) }}' e.tsv > m.tsv
        sed -i '1s/$/\tflooded\tmown/; /extra/s/$/\t1\tyes/; /plot[0-9]/s/$/\t0\tno/' s.tsv)",
                            get_source_path("tests/cases/one_sample.tsv"),
                            get_source_path("tests/cases/one_sample_samples.tsv")));
    const ProcessResult outcome = scratch.run("gclust traits m.tsv --expression e.tsv --samples s.tsv");
    const std::vector<std::string> levels = get_tsv_column(outcome.out, "level");
    const auto odd_row = std::ranges::find(levels, "plot_extra") - levels.begin();
    EXPECT_GT(get_tsv_numbers(outcome.out, "r").at(odd_row), 0.99);
    for (const char* column : {"p", "q", "score_p"}) {
        EXPECT_THAT(get_tsv_numbers(outcome.out, column), testing::Each(Not(testing::Lt(0.01)))) << column;
    }
    EXPECT_EQ(get_tsv_column(outcome.out, "p").at(odd_row), "NA");
    EXPECT_EQ(get_tsv_numbers(outcome.out, "n").front(), 35);
    for (const char* words : {"flooded has no two levels", "mown has no two levels"})
        EXPECT_THAT(outcome.err, HasSubstr(words));

    scratch.run("gclust report m.tsv --expression e.tsv --samples s.tsv -o r.html");
    EXPECT_THAT(scratch.read("r.html"), AllOf(HasSubstr("plot_extra"), Not(HasSubstr("plot: plot_extra"))));
}

TEST(TraitsCommand, EqualsCorTestAndAnova) {
    const Study study;
    expect_columns(study.run(traits + "--trait dose,tissue").out, study.read("r_traits.tsv"));
    const std::string adjusted = study.run(traits + "--adjust age,batch").out;
    expect_columns(adjusted, study.read("r_traits_adjusted.tsv"));
    EXPECT_THAT(get_tsv_column(adjusted, "score_p"), testing::Each("NA"));
}

TEST(TraitsCommand, RenamingLevelsChangesNoP) {
    const Study study;
    const std::string rows = "| grep -P '^module|\\t(overall|liver)\\t' | cut -f 1-6,11,12";
    const std::string before = study.run(traits + rows).out;
    EXPECT_EQ(split_tsv(before).size(), 10);
    expect_columns(study.run("sed -i 's/gut/zzz/; s/skin/aaa/' samples.tsv; " + traits + rows).out, before);
}

TEST(TraitsCommand, TheKeywordPIsBoundedByThePermutations) {
    const std::string liver = "--trait tissue --permutations 99 | grep -P '^module|^2.*liver'";
    EXPECT_THAT(get_tsv_column(Study().run(traits + liver).out, "score_p"), ElementsAre("0.01"));
}

TEST(TraitsCommand, SkipsAndNamesIdsAndConstants) {
    const Study study;
    const ProcessResult outcome = study.run(R"(sed 1d samples.tsv | awk 'BEGIN { print "sample,tube,mouse_id,lab,dose" }
        { print $1 ",t" NR "," NR ",x," $2 }' > s; mv s samples.tsv; )" +
                                            traits);
    EXPECT_THAT(get_tsv_column(outcome.out, "trait"), ElementsAre("dose", "dose", "dose"));
    for (const char* words : {"tube looks like an id", "mouse_id looks like an id", "lab is constant"})
        EXPECT_THAT(outcome.err, HasSubstr(words));
}

TEST(TraitsCommand, RefusesATraitThatEqualsTheBatch) {
    const Study study;
    study.run("sed -i '1s/$/\tarm/; s/\ta$/&\tdrug/; s/\tb$/&\tplacebo/' samples.tsv");
    expect_error_exit(study.run(traits + "--trait arm,dose --adjust batch"), 1, "arm is confounded");
    expect_error_exit(study.run(traits + "--adjust batch,dose,age,tissue"), 1, "arm is confounded");
    const ProcessResult others = study.run(traits + "--adjust batch --quiet");
    EXPECT_THAT(others.err, HasSubstr("arm is confounded"));
    EXPECT_THAT(get_tsv_column(others.out, "trait"), AllOf(testing::Contains("dose"), Not(testing::Contains("arm"))));
}

TEST(TraitsCommand, FindsAPairedEffectWhetherSubjectsAreNamedOrNumbered) {
    const Study study;
    Random random(1);
    study.write_values("expression.tsv", 10, 24, [&](int, int s) {
        return 5 * Random(9, s / 2).draw_normal() + 0.5 * (s % 2) + 0.3 * random.draw_normal();
    });
    study.write_rows("modules.tsv", "gene\tmodule", 'g', 10, [](int) { return "1"; });
    for (const char* prefix : {"p", ""}) {
        study.write_rows("samples.tsv", "sample\ttreated\tsubject", 's', 24,
                         [&](int s) { return fmt::format("{}\t{}{}", s % 2, prefix, s / 2 + 1); });
        EXPECT_GT(get_tsv_numbers(study.run(traits).out, "p").at(0), 0.5);
        EXPECT_LT(get_tsv_numbers(study.run(traits + "--trait subject").out, "p").at(0), 1e-5);
        EXPECT_LT(get_tsv_numbers(study.run(traits + "--adjust subject").out, "p").at(0), 1e-5);
    }
    EXPECT_GT(get_tsv_numbers(study.run(traits + "--adjust subject --numeric subject").out, "p").at(0), 0.5);
}

TEST(TraitsCommand, PValuesAreUniformOnShuffledSheets) {
    const Study study;
    Random random(4);
    constexpr int count = 400;
    std::vector<int> order(20);
    std::iota(order.begin(), order.end(), 0);
    std::vector<std::string> lines(21, "sample");
    for (int s = 1; s <= 20; ++s) lines[s] = fmt::format("s{:02}", s);
    for (int trait = 0; trait < count; ++trait) {
        random.shuffle(order);
        lines[0] += fmt::format("\tamount{0}\tkind{0}", trait);
        for (int s = 0; s < 20; ++s) lines[s + 1] += fmt::format("\t{}\tk{}", order[s], order[s] % 3);
    }
    study.write("samples.tsv", fmt::format("{}\n", fmt::join(lines, "\n")));
    study.run(traits + "| grep -P '^(module|3)' > all");
    for (const auto& [rows, column] : {std::pair{"numeric", "p"}, {"overall", "p"}, {"k0", "p"}, {"k0", "score_p"}}) {
        const std::vector<double> p =
            get_tsv_numbers(study.run(fmt::format("grep -wE 'module|{}' all", rows)).out, column);
        ASSERT_EQ(p.size(), count);
        for (const double level : {0.05, 0.25, 0.5, 0.8}) {
            const double share = std::ranges::count_if(p, [&](double value) { return value <= level; }) / double{count};
            EXPECT_NEAR(share, level, 3.5 * std::sqrt(level * (1 - level) / count)) << rows << ' ' << column;
        }
    }
}

TEST(TraitsCommand, GivesTheWgcnaTutorialsWeightModule) {
    SKIP_WITHOUT_REAL_DATA();
    const ProcessResult outcome = Scratch().run(fmt::format(
        "gclust traits {0}liver_wgcna.tsv --expression {0}liver.tsv.gz --samples {0}liver_samples.tsv --trait weight_g",
        get_real_data_path("")));
    EXPECT_NEAR(get_tsv_numbers(outcome.out, "r").at(2), 0.59, 0.005);
}

TEST(TraitsCommand, TakesTheLeukaemiaSheetAsItIs) {
    SKIP_WITHOUT_REAL_DATA();
    const ProcessResult outcome =
        Scratch().run(fmt::format("gclust modules {0}leukaemia.tsv.gz | gclust traits --expression {0}leukaemia.tsv.gz "
                                  "--samples {0}leukaemia_samples.tsv",
                                  get_real_data_path("")));
    EXPECT_THAT(outcome.err, HasSubstr("against 17 traits"));
    expect_p_unless_rare(outcome.out);
}

TEST(TraitsCommand, GivesTheLymphomaKeywordScores) {
    SKIP_WITHOUT_REAL_DATA();
    const auto get_scores = [](double tcurv, const char* keyword) {
        return get_tsv_numbers(Scratch()
                                   .run(fmt::format(R"(gclust prepare --impute mean {0}lymphoma.tsv.gz > e
            gclust curvature e --tcor 0.8 --tcurv {1} | gclust traits --expression e --samples {0}lymphoma_samples.tsv |
                grep -wE 'module|{2}' | head -11)",
                                                    get_real_data_path(""), tcurv, keyword))
                                   .out,
                               "score");
    };
    const auto has_score = [](double score) { return testing::Contains(testing::DoubleNear(score, 0.0005)); };
    EXPECT_THAT(get_scores(0.4, "CLL"), AllOf(has_score(0.520), has_score(0.510)));
    EXPECT_THAT(get_scores(0.24, "DLBCL"), has_score(0.603));
}

}  // namespace
}  // namespace gclust::test

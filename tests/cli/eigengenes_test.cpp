#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string eigengenes = "gclust eigengenes --expression expression.tsv ";

std::vector<double> get_numeric_row(const std::string& table, std::size_t row) {
    const std::vector<std::string> cells = split_tsv(table).at(row);
    std::vector<double> values;
    for (std::size_t i = 1; i < cells.size(); ++i) values.push_back(std::stod(cells[i]));
    return values;
}

/// The r of two eigengenes, which are centred and of length 1.
double correlate_output_rows(const std::string& a, const std::string& b, std::size_t row) {
    const std::vector<double> x = get_numeric_row(a, row);
    return std::inner_product(x.begin(), x.end(), get_numeric_row(b, row).begin(), 0.0);
}

TEST(EigengenesCommand, EqualsWgcna) {
    const Study study;
    const ProcessResult outcome = study.run(eigengenes + "modules.tsv --membership kme.tsv --summary s.json");
    expect_columns(outcome.out, study.read("r_eigengenes.tsv"));
    expect_columns(study.read("kme.tsv"), study.read("r_membership.tsv"));
    const std::vector<double> r = get_tsv_numbers(study.read("r_membership.tsv"), "1");
    const auto hub = std::ranges::max_element(r) - r.begin();
    EXPECT_EQ(study.read_json("s.json")["modules"][0]["hub"], fmt::format("g{:02}", hub + 1));
}

TEST(EigengenesCommand, WritesATableThatOtherCommandsTake) {
    const ProcessResult outcome =
        Study().run("sed 's/\t1$/\tblue/; s/\t2$/\tred/; s/\t3$/\tpink/; s/\t0$/\tgrey/' modules.tsv | " + eigengenes +
                    "| gclust correlate");
    EXPECT_THAT(get_tsv_column(outcome.out, "gene"), ElementsAre("blue", "red", "pink"));
}

TEST(EigengenesCommand, GapsAndAnotherMethodChangeLittle) {
    const Study study;
    const std::string gappy =
        "awk -v OFS='\t' 'NR > 1 { $(2 + NR % 20) = \"NA\" } 1' expression.tsv | gclust eigengenes modules.tsv "
        "--expression -";
    for (const std::string& script : {gappy, eigengenes + "modules.tsv --method spearman"}) {
        EXPECT_THAT(correlate_output_rows(study.run(script).out, study.read("r_eigengenes.tsv"), 1),
                    AllOf(testing::Gt(0.9), testing::Lt(0.99999)));
    }
}

TEST(EigengenesCommand, AnotherCohortKeepsTheDirectionOfTheSignColumn) {
    const Study study;
    // Every fourth gene opposes its module, and this cohort has mostly those.
    study.run("grep -E '^(gene|g0[148])' expression.tsv > cohort.tsv");
    study.run(
        "awk 'NR == 1 { print $0 \"\tsign\"; next } { print $0 \"\t\" (NR % 4 == 1 ? -1 : 1) }' modules.tsv > "
        "signed.tsv");
    const ProcessResult outcome = study.run("gclust eigengenes signed.tsv --expression cohort.tsv");
    EXPECT_GT(correlate_output_rows(outcome.out, study.read("r_eigengenes.tsv"), 1), 0.9);
    EXPECT_THAT(outcome.err, HasSubstr("no values for 21 genes of the modules: g02, g03"));
    EXPECT_THAT(outcome.err, HasSubstr("no eigengene: 2, 3"));
    EXPECT_THAT(get_tsv_column(outcome.out, "s01"), ElementsAre(testing::Ne("NA"), "NA", "NA"));
}

TEST(EigengenesCommand, TinyModulesWithGapsWorkHereAndInTraits) {
    const Study study;
    study.write_values("e.tsv", 3, 8, [](int gene, int sample) {
        return gene < 2 && gene == sample ? NAN : (sample * sample + gene) % 7;
    });
    study.write_rows("m.tsv", "gene\tmodule", 'g', 3, [](int gene) { return gene == 0 ? "1" : "2"; });
    study.write_rows("s.tsv", "sample\tsex", 's', 8, [](int sample) { return sample < 4 ? "f" : "m"; });
    EXPECT_THAT(get_tsv_column(study.run("gclust eigengenes m.tsv --expression e.tsv").out, "s0"),
                ElementsAre("NA", testing::Ne("NA")));
    const std::string tests = study.run("gclust traits m.tsv --expression e.tsv --samples s.tsv").out;
    EXPECT_THAT(get_tsv_numbers(tests, "n"), ElementsAre(7, 7, 7, 8, 8, 8));
    EXPECT_THAT(get_tsv_column(tests, "level_n"), ElementsAre("NA", "3", "4", "NA", "4", "4"));
    EXPECT_THAT(get_tsv_numbers(tests, "p"), testing::Each(testing::Gt(0)));
}

TEST(EigengenesCommand, RefusesATableOfOtherGenes) {
    expect_error_exit(Study().run("sed '2,$s/^g/x/' modules.tsv | " + eigengenes), 1, "'x01'");
}

}  // namespace
}  // namespace gclust::test

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

#include "core/random.hpp"
#include "support/files.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string first = get_source_path("tests/cases/consensus_1.tsv"),
                  second = get_source_path("tests/cases/consensus_2.tsv");

/// For each module, the distinct starts of its genes' names.
std::set<std::set<std::string>> collect_gene_kinds(const std::string& table) {
    std::map<std::string, std::set<std::string>> kinds;
    const auto rows = split_tsv(table);
    for (const auto& row : std::span(rows).subspan(1)) {
        if (row[1] != "0") kinds[row[1]].insert(row[0].substr(0, 2));
    }
    std::set<std::set<std::string>> all;
    for (const auto& [module, own] : kinds) all.insert(own);
    return all;
}

/// The module of each gene, in the order of the names.
std::vector<std::string> read_labels_by_gene(const Scratch& scratch, const std::string& arguments) {
    const ProcessResult outcome = scratch.run("gclust modules " + arguments + " | { read -r h; echo \"$h\"; sort; }");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return get_tsv_column(outcome.out, "module");
}

TEST(Consensus, AModuleOfOneCohortIsNeitherPreservedNorShared) {
    const Scratch scratch;
    const ProcessResult shared = scratch.run(fmt::format("gclust modules {} {} --summary s.json", first, second));
    EXPECT_THAT(collect_gene_kinds(shared.out), ElementsAre(ElementsAre("m1")));
    EXPECT_GT(scratch.read_json("s.json")["modules"][0]["evidence_in"]["consensus_2"], 1.3);
    const ProcessResult either = scratch.run(fmt::format("gclust modules {} {} --min-cohorts 1", first, second));
    EXPECT_THAT(collect_gene_kinds(either.out), ElementsAre(Contains("m1"), Contains("m2")));
    const ProcessResult lost = scratch.run(
        fmt::format("gclust modules {0} | gclust preserve --expression {0} --in {1} --private", first, second));
    EXPECT_THAT(collect_gene_kinds(lost.out), ElementsAre(Contains("m2")));
}

TEST(Consensus, KeepsOnlyTheGenesThatHoldInEveryCohort) {
    const Scratch scratch;
    scratch.write("a.tsv", to_tsv(make_block_table({60}, 0.7, 540, 100, 1)));
    scratch.write("b.tsv", to_tsv(make_block_table({30}, 0.7, 570, 40, 2)));
    const std::vector<std::string> modules = read_labels_by_gene(scratch, "a.tsv b.tsv");
    EXPECT_EQ(std::count(modules.begin(), modules.begin() + 30, "1"), 30);
    EXPECT_LE(std::count(modules.begin() + 30, modules.end(), "1"), 1);
}

TEST(Consensus, TheChanceOverlapOfUnrelatedModulesIsNoModule) {
    const Scratch scratch;
    const std::vector<std::size_t> sizes{120, 100, 80, 60};
    scratch.write("a.tsv", to_tsv(make_block_table(sizes, 0.6, 240, 60, 1)));
    Table unrelated = make_block_table(sizes, 0.6, 240, 60, 2);
    Random(1).shuffle(unrelated.genes);
    scratch.write("b.tsv", to_tsv(unrelated));
    EXPECT_EQ(std::ranges::count(read_labels_by_gene(scratch, "a.tsv b.tsv"), "0"), 600);
}

TEST(Consensus, AModuleThatOneCohortDividesIsTwo) {
    const Scratch scratch;
    scratch.write("a.tsv", to_tsv(make_block_table({60}, 0.6, 540, 60, 1)));
    scratch.write("b.tsv", to_tsv(make_block_table({30, 30}, 0.6, 540, 60, 2)));
    const std::vector<std::string> modules = read_labels_by_gene(scratch, "a.tsv b.tsv");
    EXPECT_NE(modules[0], modules[30]);
    EXPECT_EQ(std::ranges::count(modules, "1"), 30);
    EXPECT_EQ(std::ranges::count(modules, "2"), 30);
}

TEST(Consensus, MinCohortsCountsTheCohortsThatHaveAModule) {
    const Scratch scratch;
    scratch.write("a.tsv", to_tsv(make_block_table({40, 30, 20}, 0.6, 510, 60, 1)));
    scratch.write("b.tsv", to_tsv(make_block_table({40, 30}, 0.6, 530, 60, 2)));
    scratch.write("c.tsv", to_tsv(add_missing_values(make_block_table({40}, 0.6, 560, 60, 3), 0.05)));
    for (const auto& [needed, placed] : std::map<int, int>{{1, 90}, {2, 70}, {3, 40}}) {
        const auto modules = read_labels_by_gene(scratch, fmt::format("a.tsv b.tsv c.tsv --min-cohorts {}", needed));
        EXPECT_NEAR(600 - std::ranges::count(modules, "0"), placed, 3) << needed;
    }
    EXPECT_EQ(scratch.run("gclust modules a.tsv b.tsv --min-cohorts 3").status, 2);
    EXPECT_EQ(scratch.run("gclust modules a.tsv --min-cohorts 1").status, 2);
}

TEST(Consensus, GroupsOrderAndThreadsChangeNothingAndMembershipsAreEachCohortsOwn) {
    const Scratch scratch;
    const ProcessResult outcome = scratch.run(R"(set -e
        draw() { gclust simulate --genes 600 --modules 4 --noise 0.7 "$@"; }
        draw --cohort 1 -o c1.tsv; draw --cohort 2 -o c2.tsv
        cut -f 2- c2.tsv | paste c1.tsv - >both.tsv
        head -1 both.tsv | tr '\t' '\n' | sed '1s/.*/sample\tgroup/; s/\(.*\)_.*/&\t\1/' >sheet.tsv
        gclust modules c1.tsv c2.tsv --threads 1 -o m.tsv
        gclust modules c2.tsv c1.tsv --threads 3 | cmp - m.tsv
        gclust modules both.tsv --samples sheet.tsv --by group --report r.html | cmp - m.tsv
        gclust modules c1.tsv c2.tsv --resamples 2 -o stable.tsv
        gclust eigengenes m.tsv --expression c2.tsv --membership r.tsv >/dev/null)");
    ASSERT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    const std::string table = scratch.read("m.tsv");
    const auto read_number = [&](const char* column) { return std::stod(get_tsv_column(table, column).at(0)); };
    EXPECT_NEAR(read_number("membership_c2"), std::stod(get_tsv_column(scratch.read("r.tsv"), "1").at(0)), 1e-5);
    EXPECT_EQ(read_number("membership"), std::min(read_number("membership_c1"), read_number("membership_c2")));
    EXPECT_GT(std::stod(get_tsv_column(scratch.read("stable.tsv"), "stability").at(0)), 0.9);
}

TEST(Consensus, ASmallCohortNeedOnlyConfirmWhatALargeOneFound) {
    const Scratch scratch;
    scratch.write("a.tsv", to_tsv(make_block_table({20, 20}, 0.6, 2960, 80, 1)));
    scratch.write("b.tsv", to_tsv(make_block_table({20}, 0.45, 2980, 24, 2)));
    const std::vector<std::string> alone = read_labels_by_gene(scratch, "b.tsv"),
                                   both = read_labels_by_gene(scratch, "a.tsv b.tsv");
    EXPECT_EQ(std::ranges::count(alone, "0"), 3000);
    EXPECT_GE(std::count(both.begin(), both.begin() + 20, "1"), 16);
    EXPECT_EQ(std::count(both.begin() + 20, both.begin() + 40, "0"), 20);
}

TEST(Consensus, EachGroupsPrivateModulesComeFromOnePipe) {
    const Scratch scratch;
    scratch.write("a.tsv", to_tsv(make_block_table({40, 30}, 0.6, 530, 60, 1)));
    Table other = make_block_table({40, 30}, 0.6, 530, 60, 2);
    std::reverse(other.genes.begin() + 40, other.genes.end());
    for (std::string& sample : other.samples) sample.insert(0, "b");
    scratch.write("b.tsv", to_tsv(other));
    const ProcessResult outcome = scratch.run(R"(set -e
        join --header -t $'\t' a.tsv <(head -1 b.tsv; tail -n +2 b.tsv | sort) >both.tsv
        head -1 both.tsv | tr '\t' '\n' | sed '1s/.*/sample\tgroup/; 2,61s/$/\ta/; 62,$s/$/\tb/' >sheet.tsv
        groups='--samples sheet.tsv --by group'
        gclust modules both.tsv $groups --min-cohorts 1 | gclust preserve --expression both.tsv $groups --private)");
    const std::vector<std::string> owners = get_tsv_column(outcome.out, "private_to");
    EXPECT_NEAR(std::ranges::count(owners, "a"), 30, 2) << outcome.err;
    EXPECT_NEAR(std::ranges::count(owners, "b"), 30, 2);
}

TEST(Consensus, SaysWhichGenesACohortLacks) {
    const ProcessResult outcome =
        Scratch().run(fmt::format("grep -v '^m1_0' {} >b.tsv; gclust modules {} b.tsv | grep '^m1_0'", second, first));
    EXPECT_THAT(outcome.out, HasSubstr("not usable in every cohort"));
    EXPECT_THAT(outcome.err, HasSubstr("59 of 60 genes are usable in all 2 cohorts"));
}

}  // namespace
}  // namespace gclust::test

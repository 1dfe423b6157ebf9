#include <fmt/format.h>
#include <gmock/gmock.h>

#include <set>
#include <sstream>

#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::MatchesRegex;
using testing::Pointwise;

std::set<std::string> parse_module_list(const std::string& cell) {
    std::set<std::string> names;
    std::istringstream list(cell);
    for (std::string name; std::getline(list, name, ',');) names.insert(name);
    return names;
}

void expect_joins(const std::string& options, const std::string& file) {
    const std::string folder = get_source_path("tests/expected/"), expected = read_file(folder + file);
    const ProcessResult found = Scratch().run(
        fmt::format("gclust tree {0}tree_modules.tsv --expression {0}tree_expression.tsv {1}", folder, options));
    ASSERT_EQ(found.status, 0) << found.err;
    EXPECT_THAT(get_tsv_numbers(found.out, "height"), Pointwise(DoubleNear(1e-6), get_tsv_numbers(expected, "height")));
    const std::vector<std::string> wanted = get_tsv_column(expected, "modules");
    for (std::size_t row = 0; row < wanted.size(); ++row) {
        EXPECT_EQ(parse_module_list(get_tsv_column(found.out, "modules").at(row)), parse_module_list(wanted[row]));
        EXPECT_EQ(get_tsv_numbers(found.out, "genes").at(row), 3 * parse_module_list(wanted[row]).size());
    }
}

TEST(Tree, EqualsHclustOfWgcnasEigengenes) {
    expect_joins("--signed", "tree_signed.tsv");
    expect_joins("", "tree_unsigned.tsv");
}

TEST(Tree, ShowsTheTwoFamiliesOfBlocksThatMmcSplits) {
    const Scratch scratch;
    const ProcessResult tree = scratch.run(fmt::format("gclust mmc {0} -o m.tsv && gclust tree m.tsv --expression {0}",
                                                       get_source_path("tests/cases/two_blocks.tsv")));
    ASSERT_EQ(tree.status, 0) << tree.err;
    const std::vector<double> heights = get_tsv_numbers(tree.out, "height");
    ASSERT_GT(heights.size(), 3);
    EXPECT_GT(heights.back(), 2 * heights[heights.size() - 2]);

    const std::string family = get_tsv_column(tree.out, "modules").at(heights.size() - 2);
    const std::vector<std::string> genes = get_tsv_column(scratch.read("m.tsv"), "gene"),
                                   modules = get_tsv_column(scratch.read("m.tsv"), "module");
    std::multiset<std::string> blocks;
    for (std::size_t i = 0; i < genes.size(); ++i) {
        if (parse_module_list(family).contains(modules[i])) blocks.insert(genes[i].substr(0, 2));
    }
    ASSERT_EQ(blocks.size(), 50);
    EXPECT_EQ(blocks.count(*blocks.begin()), 50);
}

/// Genes whose r is 0.8 between g0 and g1, and 0 with g2. g3 is flat.
struct ThreeGenes : Study {
    ThreeGenes() {
        const std::vector<std::vector<double>> values{
            {1, -1, 0, 0, 0, 0}, {4, -4, 3, -3, 0, 0}, {0, 0, 0, 0, 1, -1}, {1, 1, 1, 1, 1, 1}};
        write_values("e.tsv", 4, 6, [&](int gene, int sample) { return values[gene][sample] / 8; });
    }

    ProcessResult run_tree(const std::vector<std::string>& modules, const std::string& options = "") const {
        write_rows("m.tsv", "gene\tmodule", 'g', static_cast<int>(modules.size()),
                   [&](int gene) { return modules[gene]; });
        return run("gclust tree m.tsv --expression e.tsv " + options);
    }
};

TEST(Tree, NewickQuotesNamesAndHalvesHeights) {
    const ThreeGenes study;
    const ProcessResult outcome = study.run_tree({"a (b): c's", "b_1", "c-2.1"}, "--format newick");
    EXPECT_THAT(
        outcome.out,
        MatchesRegex(
            R"(\(\('a \(b\): c''s':0\.(1|0999|1000)[0-9]*,'b_1':0\.(1|0999|1000)[0-9]*\):0\.(4|3999|4000)[0-9]*,c-2\.1:0\.(5|4999)[0-9]*\);.)"));
    study.run_tree({"a (b): c's", "b_1", "c-2.1"}, "-o t.nwk");
    EXPECT_EQ(study.read("t.nwk"), outcome.out);
}

TEST(Tree, ABranchIsNeverNamedLikeAModule) {
    const ProcessResult outcome = ThreeGenes().run_tree({"a", "b", "branch_1"});
    EXPECT_THAT(get_tsv_column(outcome.out, "left"), ElementsAre("a", "branch__1"));
    EXPECT_THAT(get_tsv_column(outcome.out, "right"), ElementsAre("b", "branch_1"));
}

TEST(Tree, NamesAModuleThatItLeavesOut) {
    const ThreeGenes study;
    const ProcessResult outcome = study.run_tree({"a", "b", "c", "flat"}, "--summary s.json");
    EXPECT_THAT(outcome.err, HasSubstr("not in the tree: flat"));
    EXPECT_EQ(study.read_json("s.json")["order"], nlohmann::json({"a", "b", "c"}));
}

TEST(Tree, OneModuleOrNoneHasNoJoins) {
    const ThreeGenes study;
    EXPECT_EQ(study.run_tree({"a", "a", "0"}).out, "branch\tleft\tright\theight\tgenes\tmodules\n");
    EXPECT_EQ(study.run_tree({"a", "b", "c"}, "--module b --format newick").out, "(b:0);\n");
    EXPECT_EQ(study.run_tree({"0", "0", "0"}, "--format newick").out, ";\n");
    expect_error_exit(study.run_tree({"a", "b", "0"}, "--module 0,a"), 2, "0 is no module");
}

}  // namespace
}  // namespace gclust::test

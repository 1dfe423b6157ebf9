#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "core/random.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;

const std::string network = "gclust network modules.tsv --expression expression.tsv ";

using Pairs = std::set<std::pair<std::string, std::string>>;

Pairs parse_edges(const std::string& table) {
    Pairs pairs;
    const auto rows = split_tsv(table);
    for (std::size_t i = 1; i < rows.size(); ++i) EXPECT_TRUE(pairs.insert(std::minmax(rows[i][0], rows[i][1])).second);
    return pairs;
}

TEST(NetworkCommand, LinksThePairsThatTheCorrelationMatrixShows) {
    const Study study;
    const std::string matrix = study.run("head -25 expression.tsv | gclust correlate").out;
    const std::vector<std::string> genes = get_tsv_column(matrix, "gene");
    const std::vector<double> module = get_tsv_numbers(study.read("modules.tsv"), "module");
    Pairs strong, positive, nearest;
    for (std::size_t a = 0; a < genes.size(); ++a) {
        const std::vector<double> r = get_tsv_numbers(matrix, genes[a]);
        std::set<std::pair<double, std::string>> mates;
        for (std::size_t b = 0; b < genes.size(); ++b) {
            if (a == b) continue;
            if (std::abs(r[b]) >= 0.3) strong.insert(std::minmax(genes[a], genes[b]));
            if (r[b] >= 0.3) positive.insert(std::minmax(genes[a], genes[b]));
            if (module[a] == module[b]) mates.emplace(-std::abs(r[b]), genes[b]);
        }
        for (int rank = 0; rank < 2; ++rank)
            nearest.insert(std::minmax(genes[a], std::next(mates.begin(), rank)->second));
    }
    EXPECT_EQ(parse_edges(study.run(network + "--threshold 0.3").out), strong);
    EXPECT_EQ(parse_edges(study.run(network + "--threshold 0.3 --signed").out), positive);
    const std::string edges = study.run(network + "--links 2").out;
    EXPECT_EQ(parse_edges(edges), nearest);
    for (std::size_t i = 0; i < nearest.size(); ++i) {
        const double r = get_tsv_numbers(matrix, get_tsv_column(edges, "source")[i])
                             .at(std::stoi(get_tsv_column(edges, "target")[i].substr(1)) - 1);
        EXPECT_NEAR(get_tsv_numbers(edges, "r")[i], r, 1e-5);
        EXPECT_NEAR(get_tsv_numbers(edges, "weight")[i] * get_tsv_numbers(edges, "sign")[i], r, 1e-5);
    }
}

TEST(NetworkCommand, HoldsEveryMemberOfTightLooseAndLoneModulesInFewEdges) {
    const Study study;
    Random random(1);
    study.write_values("expression.tsv", 101, 30, [&](int g, int s) {
        return Random(g / 50, s).draw_normal() + (g < 50 ? 0.1 : 2) * random.draw_normal();
    });
    study.write_rows("modules.tsv", "gene\tmodule", 'g', 101, [](int gene) { return std::to_string(gene / 50 + 1); });
    const Pairs edges = parse_edges(study.run(network).out);
    std::set<std::string> linked;
    for (const auto& [a, b] : edges) linked.insert({a, b});
    EXPECT_EQ(linked.size(), 101);
    EXPECT_LE(edges.size(), 3 * 101);
    EXPECT_THAT(get_tsv_column(study.run(network + "--module 2").out, "target_module"),
                AllOf(Not(testing::IsEmpty()), testing::Each("2")));
    EXPECT_THAT(study.run(network + "--threshold 0.95").err, HasSubstr("51 genes without a link"));
}

TEST(NetworkCommand, APlantedHubIsFirstEverywhere) {
    const Study study;
    Random random(2);
    study.write_values("expression.tsv", 200, 60, [&](int g, int s) {
        return (g < 20 ? Random(5, s).draw_normal() : 0) + (g == 7 ? 0 : 0.7) * random.draw_normal();
    });
    EXPECT_EQ(get_tsv_column(study.run("gclust modules expression.tsv | tee modules.tsv").out, "gene").at(0), "g7");
    for (const char* table : {"cat modules.tsv", "cut -f 1,2 modules.tsv"}) {
        const std::string edges = study.run(fmt::format("{} | gclust network --expression expression.tsv", table)).out;
        EXPECT_EQ(get_tsv_column(edges, "source").at(0), "g7");
        EXPECT_EQ(get_tsv_column(edges, "source_hub").at(0), "1");
        EXPECT_THAT(get_tsv_column(edges, "target_hub"), testing::Each("0"));
    }
}

TEST(NetworkCommand, TheTablesOwnMembershipDecidesTheHub) {
    const Study study;
    study.write("modules.tsv", "gene\tmodule\tmembership\ng01\t1\t0.5\ng02\t1\t0.6\ng20\t1\t0.9\n");
    EXPECT_EQ(get_tsv_column(study.run(network).out, "source").at(0), "g20");
}

/// A study with awkward ids and a further column in its module table.
void add_awkward_text(const Study& study) {
    study.run(R"(sed -i 's|^g01|<b>x</b>|; s|^g02|a\&b|; s|^g03|é]]>|' modules.tsv expression.tsv
        awk '{ print $0 "\t" (NR == 1 ? "a<b" : NR) }' modules.tsv > m; mv m modules.tsv)");
}

TEST(NetworkCommand, GraphmlIsChosenByNameOrOptionAndEscapesText) {
    const Study study;
    add_awkward_text(study);
    study.run(network + "-o x.graphml");
    EXPECT_THAT(study.read("x.graphml"), AllOf(HasSubstr(">a&amp;b<"), Not(HasSubstr("<b>")), Not(HasSubstr("a<b"))));
    EXPECT_EQ(study.run(network + "--format graphml").out, study.read("x.graphml"));
    EXPECT_EQ(study.run(network + "-o x.graphml.gz && gzip -dc x.graphml.gz").out, study.read("x.graphml"));
}

TEST(NetworkCommand, IgraphReadsTheGraphmlBack) {
    const Study study;
    if (study.run("/usr/bin/python3 -c 'import igraph'").status != 0) GTEST_SKIP() << "igraph is not installed";
    add_awkward_text(study);
    const ProcessResult outcome =
        study.run(network + R"script(-o x.graphml --threshold 0 && /usr/bin/python3 -X utf8 -c '
import igraph
graph = igraph.Graph.Read_GraphML("x.graphml")
print(graph.vcount(), graph.ecount(), sum(graph.vs["hub"]), min(graph.es["sign"]))
print([graph.vs.find(name=name)["a<b"] for name in ("<b>x</b>", "a&b", "é]]>")], graph.vs[0]["module"])')script");
    EXPECT_EQ(outcome.out, "24 276 3.0 -1.0\n[2.0, 3.0, 4.0] 1\n") << outcome.err;
}

}  // namespace
}  // namespace gclust::test

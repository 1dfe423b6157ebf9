#include "report/make_report.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <boost/archive/iterators/binary_from_base64.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "core/disjoint_sets.hpp"
#include "gclust/core/error.hpp"
#include "gclust/correlation/coherence.hpp"
#include "io/compression/gzip.hpp"
#include "report/page_data.hpp"
#include "support/figures.hpp"
#include "support/report_data.hpp"

namespace gclust::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using testing::Not;

std::string make_page(const ModuleView& view, ReportContents contents = {}, const ReportOptions& options = {}) {
    if (view.source.get_profiles() != nullptr)
        contents.verdicts = SignificanceTest(*view.source.get_profiles()).test_gene_set(view.modules.partition);
    return make_report(view, contents, options);
}

json unpack_json(const std::string& packed) {
    using namespace boost::archive::iterators;
    using Bytes = transform_width<binary_from_base64<std::string::const_iterator>, 8, 6>;
    std::string bytes;
    std::copy_n(Bytes(packed.begin()), packed.size() * 6 / 8, std::back_inserter(bytes));
    return json::parse(io::decompress_gzip(bytes).view);
}

/// A trait that is "high" where `gene` is.
SampleSheet make_correlated_sheet(const Table& table, Index gene) {
    Trait state{"state", {}, {"high", "low"}};
    for (double value : table.values.get_row(gene)) state.values.push_back(value > 0 ? 0 : 1);
    return {{state}, {}};
}

/// The first ten genes, and all genes.
MatchedSets make_two_sets(const std::vector<std::string>& genes) {
    GeneSets sets{{{"all", "", {}}, {"first", "the first ten", {}}}};
    for (const std::string& gene : genes) sets.sets[0].members.append(gene);
    for (std::size_t gene = 0; gene < 10; ++gene) sets.sets[1].members.append(genes[gene]);
    return match_sets(sets, genes);
}

TEST(MakeReport, DescribesEachModuleOnce) {
    PlantedView planted({10, 10}, 20);
    planted.modules.partition.module[20] = planted.modules.partition.module[21] = 3;
    const MatchedSets sets = make_two_sets(planted.table.genes);
    const SampleSheet sheet = make_correlated_sheet(planted.table, 10);
    const ModuleView view = view_modules(planted.modules, *planted.source, &planted.expression);
    const json modules = parse_report_data(make_page(view, {.sets = &sets, .sheet = &sheet}))["modules"];
    ASSERT_EQ(modules.size(), 3);
    EXPECT_EQ(modules[0]["genes"][0], 0);
    EXPECT_EQ(modules[1]["colour"], to_hex(get_category_colour(1)));
    EXPECT_EQ(modules[1]["beatsChance"], true);
    EXPECT_EQ(modules[2]["beatsChance"], false);
    EXPECT_NEAR(modules[2]["meanR"], std::abs(planted.source->compute_exact(20, 21)), 1e-6);
    ASSERT_EQ(modules[0]["sets"].size(), 1);
    // 6 tests, over the ways to draw 10 of 40.
    EXPECT_NEAR(modules[0]["sets"][0]["logQ"], std::log(6 / 847'660'528.0), 1e-7);
    EXPECT_EQ(modules[1]["sets"].size(), 0);
    ASSERT_EQ(modules[1]["traits"].size(), 1);
    EXPECT_EQ(modules[1]["traits"][0]["level"], 0);
    EXPECT_EQ(modules[1]["traits"][0]["levelN"], std::ranges::count(sheet.traits[0].values, 0));
    EXPECT_LT(modules[1]["traits"][0]["logQ"], std::log(0.05));
}

TEST(MakeReport, ShowsTheEvidenceThatItIsGiven) {
    const PlantedView planted({10, 10});
    const json modules = parse_report_data(make_report(planted.view, {.verdicts = {{}, {-2}, {7}}}))["modules"];
    EXPECT_EQ(modules[0]["beatsChance"], false);
    EXPECT_EQ(modules[1]["evidence"], 7);
    EXPECT_THROW(make_report(planted.view, {}), UsageError);
}

TEST(MakeReport, CountsTheGenesLeftOutByReason) {
    PlantedView planted({2}, 4);
    planted.modules.reasons = {"", "", "far", "near", "near", ""};
    EXPECT_EQ(parse_report_data(make_page(planted.view))["leftOut"], json::parse(R"([
        {"reason": "near", "genes": [3, 4]}, {"reason": "far", "genes": [2]},
        {"reason": "no reason is given in the module table", "genes": [5]}])"));
}

TEST(MakeReport, ColumnsOfNumbersSortAsNumbersAndIdsStayText) {
    PlantedView planted({2});
    planted.modules.columns = {{"score", std::vector<std::string>{"0.5", "NA"}},
                               {"barcode", std::vector<std::string>{"007", "12"}},
                               {"clone", std::vector<std::string>{"2310009E13", "1"}}};
    const json columns = parse_report_data(make_page(planted.view))["genes"]["columns"];
    EXPECT_EQ(columns[0]["values"].dump(), "[0.5,null]");
    EXPECT_EQ(columns[1]["values"].dump(), R"(["007","12"])");
    EXPECT_EQ(columns[2]["values"].dump(), R"(["2310009E13","1"])");
}

TEST(MakeReport, NoIdEndsTheDataOrFillsTheTemplate) {
    const std::string stem = "</script><!--{{data}}{{licence}}";
    const std::string page = make_page(PlantedView({3}, 0, stem).view, {.command_line = "<img src=x>"});
    EXPECT_EQ(parse_report_data(page)["genes"]["names"][0], stem + "0");
    EXPECT_THAT(page, Not(testing::AnyOf(HasSubstr("<!--"), HasSubstr("<img"))));
}

TEST(MakeReport, NamesNoOtherFileAndCarriesTheLicence) {
    const std::string page = make_page(PlantedView({}, 3).view);
    EXPECT_THAT(page,
                Not(testing::AnyOf(HasSubstr(" src=\""), HasSubstr("rel=\"stylesheet\""), HasSubstr("\nimport "))));
    EXPECT_THAT(page, testing::AllOf(HasSubstr("Mike Bostock"), HasSubstr("Permission to use, copy, modify")));
}

TEST(MakeReport, PastTheLimitLargeModulesCarryTheirMostCentralGenes) {
    const PlantedView planted({400, 5}, 50);
    EXPECT_EQ(parse_report_data(make_page(planted.view))["expression"]["genes"].size(), 405);
    const json expression =
        parse_report_data(make_page(planted.view, {}, {.max_expression_bytes = 20000}))["expression"];
    EXPECT_NEAR(expression["chunks"].dump().size(), 19000, 2000);
    std::vector<Index> expected = planted.view.members[1];
    expected.resize(expression["genes"].size() - 5);
    expected.insert(expected.end(), planted.view.members[2].begin(), planted.view.members[2].end());
    EXPECT_EQ(expression["genes"], expected);
}

TEST(MakeReport, EachStopOfTheSliderHasTheClustersOfItsTcurv) {
    const PlantedView planted({10, 230}, 150);
    const MatchedSets sets = make_two_sets(planted.table.genes);
    const SampleSheet sheet = make_correlated_sheet(planted.table, 0);
    const auto run_clustering = [&](double tcurv) {
        return cluster_by_curvature(*planted.source, nullptr, nullptr, {{.tcor = 0.5, .tcurv = tcurv}});
    };
    const CurvatureClusters found = run_clustering(0.805);
    const json slider =
        parse_report_data(make_page(planted.view, {.sets = &sets, .sheet = &sheet, .curvature = &found}))["sliderData"];
    ASSERT_EQ(slider["stops"].size(), 102);
    for (const json& stop : slider["stops"]) {
        DisjointSets joined(390);
        for (std::size_t i = 0; i < stop["bridges"]; ++i)
            joined.merge_sets(slider["bridges"][i][0], slider["bridges"][i][1]);
        const auto groups = group_by_label(joined.find_roots(), 2);
        const Partition expected = run_clustering(stop["level"]).partition;
        const auto members = expected.get_members();
        ASSERT_THAT(groups, testing::UnorderedElementsAreArray(members.begin() + 1, members.end())) << stop["level"];
        const json clusters = unpack_json(stop["clusters"]);
        const Coherence coherence = measure_coherence(*planted.source, expected);
        ASSERT_EQ(clusters.size(), groups.size());
        for (Index i = 0; i < groups.size(); ++i) {
            EXPECT_EQ(expected.module[clusters[i]["hub"]], i + 1);
            EXPECT_NEAR(clusters[i]["meanR"], coherence.module_mean[i + 1], 1e-6);
            for (std::size_t j = 0; j < members[i + 1].size(); ++j) {
                EXPECT_NEAR(std::abs(clusters[i]["means"][j].get<double>()), coherence.gene_mean[members[i + 1][j]],
                            6e-5);
            }
        }
    }
    const json& start = slider["stops"][slider["start"].get<Index>()];
    EXPECT_EQ(start["level"], 0.805);
    const json first = unpack_json(start["clusters"])[found.partition.module[0] - 1];
    EXPECT_EQ(sets.sets[first["sets"][0]["set"]].name, "first");
    EXPECT_EQ(first["traits"][0]["level"], 0);
    const std::vector<Index> genes = found.partition.get_members()[found.partition.module[0]];
    for (std::size_t i = 0; i < genes.size(); ++i) EXPECT_EQ(first["means"][i] < 0, genes[i] % 4 == 3) << genes[i];
}

}  // namespace
}  // namespace gclust::test

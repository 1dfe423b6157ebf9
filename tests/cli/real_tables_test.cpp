#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

/// The summary of a command on a real table, or on its genes of the highest variance.
nlohmann::json run_for_summary(const std::string& command, const std::string& table, const std::string& top = "") {
    const Scratch scratch;
    const std::string input = top.empty() ? "cat " : "gclust filter --criterion var --top " + top + ' ';
    const ProcessResult outcome =
        scratch.run(input + get_real_data_path(table) + " | gclust " + command + " --summary s.json -o out.tsv");
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return scratch.read_json("s.json");
}

TEST(RealTables, FilterKeepsWhatNumpyKeeps) {
    SKIP_WITHOUT_REAL_DATA();
    EXPECT_EQ(run_for_summary("filter", "yeast.tsv.gz")["kept"], 1011);
    EXPECT_EQ(run_for_summary("filter --split pam", "yeast.tsv.gz")["kept"], 1774);
    EXPECT_EQ(run_for_summary("filter", "leukaemia.tsv.gz")["kept"], 2609);
    EXPECT_EQ(run_for_summary("filter --split pam", "leukaemia.tsv.gz")["kept"], 3924);
}

TEST(RealTables, CurvatureOfYeast) {
    SKIP_WITHOUT_REAL_DATA();
    const auto strict = run_for_summary("curvature --tcor 0.9 --tcurv 0.5", "yeast.tsv.gz");
    EXPECT_EQ(strict["links"], 2207);
    EXPECT_EQ(strict["positive_curvature"], 261);
    const auto loose = run_for_summary("curvature --tcor 0.6 --tcurv 0.5", "yeast.tsv.gz");
    EXPECT_EQ(loose["links"], 378490);
    EXPECT_NEAR(loose["mean_curvature"], 0.3987, 5e-5);
    EXPECT_EQ(run_for_summary("curvature --tcor 0.9 --tcurv 0.5", "yeast_gaps.tsv.gz")["positive_curvature"], 278);
}

TEST(RealTables, MmcReachesTheBestKnownModularity) {
    SKIP_WITHOUT_REAL_DATA();
    for (const auto& [table, top, best] :
         std::vector<std::tuple<std::string, std::string, double>>{{"wine.tsv", "", 0.734578},
                                                                   {"metabolites.tsv", "", 0.684639},
                                                                   {"golub.tsv", "500", 0.855956},
                                                                   {"leukaemia.tsv.gz", "500", 0.940734},
                                                                   {"yeast.tsv.gz", "1000", 0.838234},
                                                                   {"golub.tsv", "", 0.920180},
                                                                   {"yeast.tsv.gz", "", 0.776839},
                                                                   {"leukaemia.tsv.gz", "", 0.977952}}) {
        EXPECT_GE(run_for_summary("mmc", table, top)["modularity"], best - 1e-4) << table << ' ' << top;
    }
}

TEST(RealTables, ThePublishedSearchOnMetabolites) {
    SKIP_WITHOUT_REAL_DATA();
    const auto summary = run_for_summary("mmc --search paper", "metabolites.tsv");
    EXPECT_GE(summary["modularity"], 0.6843);
    EXPECT_NEAR(summary["sigma"], 0.085, 0.002);
}

TEST(RealTables, ModulesFindsTheSexLinkedProbesOfLeukaemia) {
    SKIP_WITHOUT_REAL_DATA();
    const auto summary = run_for_summary("modules", "leukaemia.tsv.gz");
    const auto& modules = summary["modules"];
    const auto found = std::ranges::find_if(modules, [](const auto& module) { return module["hub"] == "38355_at"; });
    ASSERT_NE(found, modules.end());
    EXPECT_LT((*found)["size"], 20);
}

}  // namespace
}  // namespace gclust::test

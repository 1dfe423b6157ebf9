#include <gmock/gmock.h>

#include "support/files.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;

TEST(Contract, EveryCommandsHelpHasAnExample) {
    const Scratch scratch;
    for (const std::string command :
         {"prepare", "filter", "correlate", "mmc", "curvature", "modules", "enrich", "traits", "eigengenes", "tree",
          "compare", "network", "extract", "plot", "report", "preserve", "simulate"}) {
        const ProcessResult help = scratch.run("gclust " + command + " --help");
        EXPECT_EQ(help.status, 0);
        EXPECT_THAT(help.out, testing::ContainsRegex("Example:\n  .*gclust " + command));
    }
}

TEST(Contract, BadUsageExitsWithTwoAndNamesTheOption) {
    const Scratch scratch;
    for (const auto& [arguments, named] :
         std::vector<std::pair<std::string, std::string>>{{"", "name a command"},
                                                          {"cluster", "cluster"},
                                                          {"mmc --sigma 0", "--sigma"},
                                                          {"mmc --sigma nan", "--sigma"},
                                                          {"mmc --sigma 0,2", "--sigma"},
                                                          {"curvature --tcor 80", "--tcor"},
                                                          {"filter --top -1", "--top"},
                                                          {"filter --top 5 --threshold 1", "--top"},
                                                          {"filter --criterion best", "--criterion"},
                                                          {"filter " + golub + " -o x --scores ./x", "its own file"}}) {
        const ProcessResult outcome = scratch.run("gclust " + arguments);
        EXPECT_EQ(outcome.status, 2) << arguments;
        EXPECT_THAT(outcome.err, HasSubstr(named));
        EXPECT_EQ(outcome.out, "");
    }
}

TEST(Contract, EveryCommandRefusesEveryBadForm) {
    const Scratch scratch;
    for (const auto& entry : std::filesystem::directory_iterator(get_source_path("tests/forms/refuse"))) {
        for (const std::string command : {"prepare", "filter", "modules"}) {
            const ProcessResult outcome = scratch.run("gclust " + command + ' ' + entry.path().string());
            EXPECT_EQ(outcome.status, 1) << command << ' ' << entry.path();
            EXPECT_THAT(outcome.err, HasSubstr(entry.path().filename()));
            EXPECT_EQ(outcome.out, "");
        }
    }
}

TEST(Contract, ASideFileNeverReplacesAnInput) {
    const Scratch scratch;
    const std::string table = to_tsv(make_noise_table(20, 8));
    scratch.write("x.tsv", table);
    for (const std::string command :
         {"modules --summary", "modules --report", "filter --scores", "curvature --sweep"}) {
        EXPECT_EQ(scratch.run("gclust " + command + " ./x.tsv x.tsv -o out.tsv").status, 2) << command;
        EXPECT_EQ(scratch.read("x.tsv"), table);
    }
}

TEST(Contract, OtherKindsOfTableAreNotTakenForExpression) {
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_block_table({10, 10}, 0.8, 0, 30)));
    EXPECT_THAT(scratch.run("gclust correlate x.tsv | gclust mmc").err,
                HasSubstr("error: standard input: this is a symmetric matrix"));
    EXPECT_THAT(scratch.run("gclust mmc x.tsv | gclust modules").err,
                HasSubstr("error: standard input: is a module table"));
}

TEST(Contract, ASquareTableThatIsNotSymmetricIsExpression) {
    const Scratch scratch;
    scratch.write("x.tsv", "gene\ta\tb\tc\na\t1\t0\t0\nb\t0\t2\t7\nc\t0\t3\t5\n");
    EXPECT_EQ(scratch.run("gclust correlate x.tsv").status, 0);
}

TEST(Contract, AFailureUpstreamFailsThePipelineAndKeepsTheOldResult) {
    const Scratch scratch;
    scratch.write("old.tsv", "old");
    const ProcessResult outcome = scratch.run("set +o pipefail; gclust filter absent.tsv | gclust mmc -o old.tsv");
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr("absent.tsv"), HasSubstr("empty")));
    EXPECT_EQ(scratch.read("old.tsv"), "old");
}

TEST(Contract, AJobTooLargeForTheMachineIsRefusedWithItsEstimate) {
#ifdef GCLUST_SANITIZED
    GTEST_SKIP() << "sanitizers cannot run under a memory cap";
#endif
    const Scratch scratch;
    scratch.write("x.tsv", to_tsv(make_noise_table(20000, 8)));
    for (const std::string command : {"curvature --tcor 0.1 --tcurv 0.5", "mmc --overlap", "mmc --search paper"}) {
        const ProcessResult outcome =
            scratch.run("ulimit -v 1000000; gclust " + command + " x.tsv --threads 2 -o out.tsv; echo $?; ls");
        EXPECT_EQ(outcome.out, "1\nx.tsv\n");
        EXPECT_THAT(outcome.err,
                    testing::ContainsRegex("needs about [0-9.]+ GB of memory, and 1.0 GB is available; [a-z]+"));
    }
    EXPECT_EQ(scratch.run("ulimit -v 500000; gclust filter x.tsv --threads 200").status, 0);
}

}  // namespace
}  // namespace gclust::test

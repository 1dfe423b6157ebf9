// No command destroys an input, or finds out late that it cannot write.

#include "io/reading.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

TEST(CheckFiles, AnInputIsNeverReplaced) {
    const Study study;
    study.run(fmt::format("ln -s expression.tsv soft; ln expression.tsv hard; cp -r '{}' cells",
                          get_case_path("sparse/starsolo")));
    const std::string before = study.run("cat *.tsv *.gmt cells/*").out;
    for (const char* arguments : {
             "modules expression.tsv -o expression.tsv",
             "modules expression.tsv -o soft",
             "modules soft -o ./hard",
             "modules expression.tsv >> expression.tsv",
             "modules --report expression.tsv < expression.tsv",
             "modules /dev/stdin -o expression.tsv < expression.tsv",
             "traits modules.tsv --expression expression.tsv --samples samples.tsv -o samples.tsv",
             "enrich modules.tsv --sets sets.gmt --summary sets.gmt",
             "enrich modules.tsv --sets sets.gmt --gene-names samples.tsv -o samples.tsv",
             "eigengenes modules.tsv --expression expression.tsv --membership modules.tsv",
             "compare modules.tsv -o r_membership.tsv < r_membership.tsv",
             "filter expression.tsv --scores expression.tsv",
             "filter expression.tsv --keep modules.tsv -o modules.tsv",
             "prepare expression.tsv >> expression.tsv",
             "prepare expression.tsv --samples samples.tsv --regress batch -o samples.tsv",
             "prepare expression.tsv modules.tsv -o modules.tsv",
             "prepare cells -o cells/features.tsv",
             "prepare cells/matrix.mtx -o cells/matrix.mtx",
         }) {
        SCOPED_TRACE(arguments);
        expect_error_exit(study.run(fmt::format("gclust {}", arguments)), 2, "would overwrite the input");
    }
    EXPECT_EQ(study.run("cat *.tsv *.gmt cells/*").out, before);
}

TEST(CheckFiles, PrepareAndFilterMayReplaceTheirOwnTable) {
    const Study study;
    EXPECT_EQ(study
                  .run("gclust prepare expression.tsv -o expression.tsv && gclust filter --top 5 -o expression.tsv < "
                       "expression.tsv")
                  .status,
              0);
    EXPECT_EQ(split_tsv(study.read("expression.tsv")).size(), 6U);
}

TEST(CheckFiles, TwoOutputsAreNeverOneFile) {
    const Study study;
    study.run("ln -s new dangling; touch old; ln old twin; ln -s . here");
    for (const char* outputs : {"-o new --summary dangling", "-o old --summary twin", "-o new --report here/new",
                                "--summary old > old", "--summary -"}) {
        SCOPED_TRACE(outputs);
        expect_error_exit(study.run(fmt::format("gclust modules expression.tsv {}", outputs)), 2, "its own file");
    }
    EXPECT_EQ(study.run("gclust modules expression.tsv -o /dev/null --summary /dev/null").status, 0);
}

TEST(CheckFiles, OutputsAreCheckedBeforeAnythingIsRead) {
    const Scratch scratch;
    for (const char* arguments :
         {"modules -o", "modules --summary", "mmc --report", "curvature --sweep", "filter --scores", "filter --plot",
          "eigengenes --expression t --membership", "compare a b --stability", "simulate --truth"}) {
        SCOPED_TRACE(arguments);
        const std::string path = std::string_view(arguments).ends_with("--plot") ? "absent/x.png" : "absent/x";
        expect_error_exit(scratch.run(fmt::format("gclust {} {}", arguments, path)), 1, "cannot write " + path);
    }
    expect_error_exit(scratch.run("gclust modules -o ."), 1, "Is a directory");
    EXPECT_EQ(scratch.run("gclust modules -o out; ls -A").out, "");
}

}  // namespace
}  // namespace gclust::test

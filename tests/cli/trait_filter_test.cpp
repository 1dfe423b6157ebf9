#include <gmock/gmock.h>

#include "support/study.hpp"

namespace gclust::test {
namespace {

const std::string filter = "gclust filter expression.tsv --samples samples.tsv ";

TEST(FilterByTrait, EqualsAnovaForEachGeneAlsoWithGaps) {
    const Study study;
    const ProcessResult outcome =
        study.run(filter + "--trait tissue --adjust age,batch --fdr 0.01 --scores scores.tsv");
    expect_columns(study.read("scores.tsv"), study.read("r_filter.tsv"));
    const std::vector<std::string> kept = get_tsv_column(study.run("grep -P 'kept|\t1$' r_filter.tsv").out, "gene");
    EXPECT_FALSE(kept.empty());
    EXPECT_EQ(get_tsv_column(outcome.out, "gene"), kept);
}

TEST(FilterByTrait, TopTakesTheLowestPValues) {
    const Study study;
    EXPECT_EQ(study.run(filter + "--trait tissue --adjust age,batch --top 3 | sed 1d | cut -f 1").out,
              study.run("sed 1d r_filter.tsv | LC_ALL=C sort -gk 4,4 | head -3 | cut -f 1 | sort").out);
}

TEST(FilterByTrait, RefusesWhatItCannotDo) {
    const Study study;
    expect_error_exit(study.run(filter + "--trait batch --adjust batch"), 1, "batch is confounded");
    expect_error_exit(study.run(filter + "--trait age --fdr 1e-9"), 1, "0 genes associated with age");
    expect_error_exit(study.run(filter), 2, "--trait");
    expect_error_exit(study.run(filter + "--trait age --criterion var"), 2, "--criterion");
}

}  // namespace
}  // namespace gclust::test

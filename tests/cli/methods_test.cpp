// The report's methods paragraph names the tests that ran, and no others.

#include <gmock/gmock.h>

#include "support/report_data.hpp"
#include "support/study.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// `command` must write report.html.
std::string run_for_methods(const Scratch& scratch, const std::string& command) {
    const ProcessResult result = scratch.run(command);
    EXPECT_EQ(result.status, 0) << result.err;
    return parse_report_data(scratch.read("report.html"))["methods"]["paragraph"];
}

TEST(Methods, PreserveNamesTheTestOfADifferenceIfItRan) {
    const Scratch scratch;
    scratch.run(
        "for c in 1 2; do gclust simulate --genes 100 --samples 20 --modules 3 --cohort $c --truth m.tsv -o $c.tsv; "
        "done");
    const std::string command = "gclust preserve m.tsv --expression 1.tsv --in 2.tsv --report report.html ";
    EXPECT_THAT(run_for_methods(scratch, command + "--permutations 20 --method kendall"),
                AllOf(HasSubstr("permuting the samples between them up to 20 times"), HasSubstr("Spearman"),
                      Not(HasSubstr("Kendall"))));
    EXPECT_THAT(run_for_methods(scratch, command + "--permutations 0"), Not(HasSubstr("permuting")));
}

}  // namespace
}  // namespace gclust::test

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

/// A script that runs gclust on a terminal, prints the first `count` progress lines that match the regular expression
/// `pattern`, and then ends the process.
std::string make_watch_script(const std::string& arguments, const std::string& pattern, int count) {
    return fmt::format(R"script(
        count=0 pattern='{1}'
        while ((count < {2})) && read -r -t 120 -d $'\r' line; do
            [[ $line =~ $pattern ]] && echo "$line" && ((++count))
        done < <(script -qfec 'echo $$ > pid; exec gclust {0}' /dev/null)
        kill "$(< pid)"
    )script",
                       arguments, pattern, count);
}

TEST(Progress, ShowsOnlyOnATerminal) {
    const std::string arguments = "modules x.tsv --resamples 100000 --threads 1";
    const ProcessResult result = Scratch().run(
        fmt::format("gclust simulate -q --genes 200 --modules 3 -o x.tsv\ngclust {} &\njob=$!\n{}kill $job; wait $job",
                    arguments, make_watch_script(arguments, "%", 2)));
    EXPECT_THAT(result.out, testing::ContainsRegex("gclust modules: .* [0-9]+% .[0-9]+ s."));
    EXPECT_THAT(result.err, testing::HasSubstr("read 200 genes"));
    EXPECT_THAT(result.err, testing::Not(testing::HasSubstr("\r")));
}

TEST(Progress, AStageThatReportsNothingStillShowsItsClock) {
    // Nothing writes to the FIFO.
    const ProcessResult result = Scratch().run("mkfifo input" + make_watch_script("modules input", "reading", 2));
    EXPECT_THAT(result.out, testing::ContainsRegex("(gclust modules: reading .[0-9]+ s.\n.*){2}"));
}

}  // namespace
}  // namespace gclust::test

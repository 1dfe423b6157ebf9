// Reading and writing as every command does it, seen from outside.

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>

#include "io/reading.hpp"

namespace gclust::test {
namespace {

using testing::Not;

class Files : public testing::Test {
protected:
    /// `copy` writes the table that it reads, `$forms` is their folder, and `clean` is what the reference form gives.
    ProcessResult run(const std::string& script) const {
        return scratch.run(fmt::format("forms='{}'; golub='{}'\ncopy() {{ gclust filter --top 36 \"$@\"; }}\n{}",
                                       get_form_path(""), get_source_path("data/golub.tsv"), script));
    }
    Scratch scratch;
    const std::string clean = run("copy \"$forms/clean.tsv\"").out;
};

TEST_F(Files, PackedFilesAndWorkbooksComeThroughPipes) {
    ASSERT_EQ(split_tsv(clean).size(), 37U);
    for (const char* name : {"gzipped.tsv.gz", "excel.xlsx", "excel_unicode.txt"}) {
        EXPECT_EQ(run(fmt::format("cat \"$forms/same/{}\" | copy", name)).out, clean) << name;
        EXPECT_EQ(run(fmt::format("copy <(cat \"$forms/same/{}\")", name)).out, clean) << name;
    }
    EXPECT_EQ(run("(echo a b c d; cat \"$forms/clean.tsv\") > t; (read -r; copy) < t").out, clean);
}

TEST_F(Files, EveryReadingOptionWorks) {
    EXPECT_EQ(run("copy \"$forms/edge/samples_in_rows.csv\" --transpose").out, clean);
    EXPECT_EQ(run("copy \"$forms/same/excel_title.xlsx\" --sheet notes").status, 1);
    EXPECT_THAT(run("copy \"$forms/edge/windows_1252.csv\" --encoding windows-1252").out, HasSubstr("protéine_1\t"));
    EXPECT_THAT(run("copy \"$forms/refuse/below_limit.csv\" --missing 'ND,<LOD'").err, HasSubstr("2 missing values"));
    EXPECT_THAT(run("copy \"$forms/refuse/thousands.txt\" --values as-given --decimal point").out,
                HasSubstr("\t1652\t"));
    EXPECT_THAT(run("copy \"$forms/refuse/thousands.txt\" --values as-given --decimal comma").out,
                HasSubstr("\t1.652\t"));
    EXPECT_THAT(run("copy \"$forms/refuse/no_header.tsv\" --no-header").out, HasSubstr("gene\tcolumn2\t"));
    EXPECT_THAT(run("copy \"$forms/refuse/no_header.tsv\" --header-line 1 ").out, HasSubstr("gene\t403\t"));
    EXPECT_THAT(run("copy \"$forms/same/annotation_columns.tsv\" --id-column symbol").out, HasSubstr("\nSYM1\t"));
    EXPECT_THAT(run("copy \"$forms/refuse/word.tsv\" --skip-columns ctrl_t5").out, HasSubstr("ctrl_t4\tctrl_t6"));
}

TEST_F(Files, TheUserHearsWhatWasRead) {
    EXPECT_THAT(run("copy \"$forms/missing.tsv\" --summary s.json").err,
                testing::ContainsRegex("read 36 genes and 14 samples .* 8 missing values"));
    const auto summary = scratch.read_json("s.json");
    EXPECT_EQ(summary["genes"], 36);
    EXPECT_EQ(summary["samples"], 14);
    EXPECT_EQ(summary["missing"], 8);
    EXPECT_THAT(run("copy \"$forms/same/eisen.pcl\"").err, HasSubstr("NAME, GWEIGHT"));
    EXPECT_EQ(run("copy -q \"$forms/same/annotation_columns.tsv\"").err, "");
}

TEST_F(Files, OnlyOptionsAreSpeltAsFlags) {
    scratch.write("t", "gene,a,b,c\ng1,1,2,3\ng2,4,‹odd›,6\n");
    EXPECT_THAT(run("copy t").err, HasSubstr("use --missing '‹odd›'"));
}

TEST_F(Files, WarningsOutliveQuiet) {
    EXPECT_THAT(run("gclust correlate -q \"$forms/counts.tsv\"").err, HasSubstr("raw counts"));
    EXPECT_THAT(run("copy -q \"$forms/edge/three_samples.tsv\"").err, HasSubstr("r is unreliable"));
    EXPECT_THAT(run("copy -q \"$forms/edge/all_missing_sample.tsv\"").err, HasSubstr("failed_run"));
    EXPECT_THAT(run("copy -q \"$forms/edge/duplicate_ids.tsv\"").err, HasSubstr("Xmmp7~2"));
}

TEST_F(Files, RepeatedIdsKeepTheirNamesDownAPipeline) {
    const ProcessResult twice = run("copy \"$forms/edge/duplicate_ids.tsv\" > once; copy < once");
    EXPECT_THAT(twice.out, HasSubstr("\nXmmp7~2\t"));
    EXPECT_EQ(twice.out, scratch.read("once"));
}

TEST_F(Files, AFailureUpstreamIsNoticed) {
    const ProcessResult empty = run("true | copy -o out; echo $?; ls -A");
    EXPECT_EQ(empty.out, "1\n");
    EXPECT_THAT(empty.err, HasSubstr("standard input: is empty"));
    EXPECT_THAT(run("head -c 2000 \"$forms/clean.tsv\" | copy").err, HasSubstr("truncated"));
    EXPECT_THAT(run("head -c 3445 \"$forms/clean.tsv\" | copy -q").err, HasSubstr("no line end"));
    EXPECT_THAT(run("yes 'a 1 2 3' | copy").err, HasSubstr("rows are past the limit"));
}

TEST_F(Files, ATerminalIsNotWaitedFor) {
    const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0) GTEST_SKIP() << "no terminal can be made";
    EXPECT_THAT(run(fmt::format("copy < {}", ptsname(terminal))).err, HasSubstr("is a terminal; name a file"));
    close(terminal);
}

TEST_F(Files, ResultsGoToAnyKindOfTarget) {
    for (const char* script :
         {"copy in -o /dev/stdout", "copy in -o >(cat) | cat", "mkfifo f; cat f & copy in -o f; wait; rm f",
          "copy in -o in; cat in", "copy in -o out.gz; gzip -dc out.gz", "copy in -o /dev/null; copy in"}) {
        EXPECT_EQ(run(fmt::format("cat \"$forms/same/r_write_csv.csv\" > in; {}", script)).out, clean) << script;
    }
    EXPECT_EQ(run("echo first > log; copy in -o /dev/stdout >> log; cat log").out, "first\n" + clean);
}

TEST_F(Files, AFailedWriteLeavesNoFileAtAll) {
    const ProcessResult full =
        run("echo old > out; (ulimit -f 2; copy \"$forms/clean.tsv\" --scores scores -o out); echo $?; ls -A; cat out");
    EXPECT_EQ(full.out, "1\nout\nold\n");
    EXPECT_THAT(full.err, HasSubstr("cannot write out: File too large"));
    EXPECT_EQ(run("copy \"$forms/clean.tsv\" -o new --summary absent/s.json; ls -A").out, "out\n");
}

TEST_F(Files, AClosedPipeEndsQuietly) {
    const ProcessResult closed =
        run("gclust filter -q --top 3000 \"$golub\" --scores scores | true; gclust correlate -q \"$golub\" | head -c "
            "4; ls -A");
    EXPECT_THAT(closed.out, testing::StartsWith("gene"));
    EXPECT_THAT(closed.out, Not(HasSubstr(".tmp")));
    EXPECT_EQ(closed.err, "");
}

TEST_F(Files, ASignalLeavesNoTemporaryFile) {
    // The command blocks on a FIFO of which only one byte is read, with its scores in a temporary file. Its output
    // exceeds the largest pipe buffer.
    for (const auto& [signal, status] : {std::pair{"INT", "130"}, {"TERM", "143"}, {"PIPE", "141"}}) {
        const ProcessResult stopped = run(fmt::format(
            "gclust simulate -q --genes 1000 --samples 400 -o large\n"
            "set -m; mkfifo stall; gclust filter -q large --top 1000 --scores out -o stall &\n"
            "exec 3<>stall; read -r -t 120 -n 1 <&3; compgen -G '.gclust-*' >/dev/null || echo no temporary file\n"
            "kill -{} $!; wait $!; echo $?; rm stall large; ls -A",
            signal));
        EXPECT_EQ(stopped.out, status + std::string("\n"));
        EXPECT_EQ(stopped.err.find("gclust: interrupted") != std::string::npos, signal != std::string("PIPE"));
    }
}

}  // namespace
}  // namespace gclust::test

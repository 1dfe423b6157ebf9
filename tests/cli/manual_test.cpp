#include <fmt/format.h>
#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::AnyOf;
using testing::HasSubstr;
using testing::Not;

bool has_program(const std::string& name) { return Scratch().run("command -v " + name).status == 0; }

TEST(ManualCommand, EveryFormatNamesEveryOptionThatHelpShows) {
    const ProcessResult outcome = Scratch().run(R"script(set -e
        for format in markdown man bash zsh fish; do
            gclust manual --format $format | sed 's/\\-/-/g; s/ -l / --/' > $format
        done
        for command in $(gclust --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z]\+\) .*/\1/p'); do
            gclust $command --help | grep -oe '--[a-z][-a-z0-9]*'
            echo $command
        done | sort -u > words
        for format in markdown man bash zsh fish; do
            while read -r word; do grep -qwe "$word" $format || echo "$format lacks $word" >&2; done < words
        done
        cat words)script");
    EXPECT_THAT(outcome.out, HasSubstr("--truth\n"));
    EXPECT_EQ(outcome.err, "");
}

TEST(ManualCommand, SharedOptionsAreExplainedOnceAndNamedByEachCommand) {
    const Scratch scratch;
    for (const std::string page : {"manual", "manual --format man", "--help"}) {
        EXPECT_EQ(scratch.run("gclust " + page + " | grep -c 'has samples in rows'").out, "1\n") << page;
        EXPECT_EQ(scratch.run("gclust " + page + " | grep -c 'Threads to use'").out, "1\n") << page;
    }
    EXPECT_THAT(scratch.run("gclust mmc --help").out,
                AllOf(HasSubstr("--transpose"), HasSubstr("--seed"), Not(HasSubstr("has samples in rows"))));
    EXPECT_THAT(scratch.run("gclust manual").out,
                HasSubstr("Also takes `--encoding` of the [reading options](#reading-options), and the "
                          "[common options](#common-options) except `--seed`.\n"));
}

TEST(ManualCommand, HelpGivesTheDefaultsWhateverCameBeforeIt) {
    const Scratch scratch;
    const ProcessResult help = scratch.run("gclust modules --min-size 77 --help");
    EXPECT_EQ(help.status, 0);
    EXPECT_EQ(help.out, scratch.run("gclust modules -h").out);
}

TEST(ManualCommand, NoCommandListsAnOptionThatItRefusesOrIgnores) {
    const Scratch scratch;
    for (const auto& [command, option] : std::vector<std::pair<std::string, std::string>>{
             {"modules", "similarity"}, {"enrich", "transpose"}, {"correlate", "seed"}, {"preserve", "numeric"}}) {
        const ProcessResult lists = scratch.run(fmt::format(R"script(
            gclust {0} --help
            gclust manual | sed -n '/^## {0}/,/^## /{{/^|/p}}'
            gclust manual --format bash | grep ' {0}) words'
            gclust manual --format zsh | sed -n '/^    {0}) _arguments/,/;;$/p'
            gclust manual --format fish | grep 'runs {0}')script",
                                                            command));
        EXPECT_EQ(lists.status, 0);
        EXPECT_THAT(lists.out, Not(AnyOf(HasSubstr("--" + option), HasSubstr("-l " + option)))) << command;
    }
}

TEST(ManualCommand, AnUnlistedOptionIsAcceptedAndChangesNothing) {
    const Scratch scratch;
    const ProcessResult outcome = scratch.run(R"script(set -e
        gclust simulate --genes 200 --samples 30 --modules 4 --truth m.tsv -o x.tsv
        gclust extract m.tsv --gmt -o sets.gmt
        same() { gclust $1 -o a; gclust $1 --seed 9 $2 -o b; cmp a b; }
        same 'correlate x.tsv'
        same 'compare m.tsv m.tsv'
        same 'enrich m.tsv --sets sets.gmt' '--transpose --header-line 3 --id-column 2 --skip-columns 1 --layer raw'
        for command in eigengenes tree network extract 'plot --figure network --format svg'; do
            same "$command m.tsv --expression x.tsv"
        done)script");
    EXPECT_EQ(outcome.status, 0) << outcome.out << outcome.err;
    EXPECT_THAT(scratch.run("gclust modules --similarity x.tsv").err, HasSubstr("use gclust mmc"));
}

TEST(ManualCommand, MarkdownGivesDefaultsAndRangesWhateverTheRunWasGiven) {
    const std::string page = Scratch().run("gclust manual --seed 5").out;
    EXPECT_THAT(page, HasSubstr("| `--seed N` | The seed of all random choices. Default: 1. |"));
    EXPECT_THAT(page, HasSubstr("| `--absent skip\\|unassigned` |"));
    EXPECT_THAT(page, HasSubstr("From 0 to 0.5."));
    EXPECT_THAT(page, HasSubstr("`gclust compare [options] tables...`"));
}

TEST(ManualCommand, TheManPageSetsWithoutWarnings) {
    if (!has_program("groff")) GTEST_SKIP() << "groff is not installed";
    const ProcessResult outcome = Scratch().run("gclust manual --format man | groff -man -ww -Tascii -P-cbou");
    EXPECT_EQ(outcome.err, "");
    EXPECT_THAT(outcome.out, HasSubstr("-o, --output FILE"));
}

TEST(ManualCommand, BashCompletesCommandsOptionsAndChoices) {
    const ProcessResult outcome = Scratch().run(R"script(
        source <(gclust manual --format bash)
        offer() {
            COMP_WORDS=(gclust "$@") COMP_CWORD=$#
            _gclust gclust "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
            echo "${COMPREPLY[*]}"
        }
        offer sim; offer simulate --t; offer simulate --model ''; offer simulate --model = h; offer compare ta)script");
    EXPECT_EQ(outcome.out, "simulate\n--twins --truth --types --threads\nplanted design twelve hubs chains\nhubs\n\n");
}

TEST(ManualCommand, FishCompletesCommandsOptionsChoicesAndFiles) {
    if (!has_program("fish")) GTEST_SKIP() << "fish is not installed";
    const ProcessResult outcome = Scratch().run(R"script(
        gclust manual --format fish -o gclust.fish
        HOME=$PWD fish --no-config -c 'source gclust.fish
            for line in sim "simulate --tw" "simulate --model h" "simulate --truth gc"; complete -C"gclust $line"; end' |
            cut -f1)script");
    EXPECT_EQ(outcome.out, "simulate\n--twins\nhubs\ngclust.fish\n") << outcome.err;
}

TEST(ManualCommand, ZshCompletesCommandsOptionsChoicesAndFiles) {
    if (!has_program("zsh")) GTEST_SKIP() << "zsh is not installed";
    const Scratch scratch;
    // zsh completes only on a terminal, so the test types into one.
    scratch.write("type.zsh", R"script(
        zmodload zsh/zpty
        zpty shell zsh -fi
        zpty -w shell 'fpath=($PWD $fpath); autoload compinit; compinit -u -D; gclust() { echo $* > typed }; echo re""ady'
        zpty -r shell seen '*ready*'
        zpty -w shell $'gclust sim\t--model h\t--tr\ttype.\t; exit'
        zpty -r shell > /dev/null)script");
    const ProcessResult outcome =
        scratch.run("gclust manual --format zsh -o _gclust && timeout 60 zsh -f type.zsh; cat typed");
    EXPECT_EQ(outcome.out, "simulate --model hubs --truth=type.zsh\n") << outcome.err;
}

}  // namespace
}  // namespace gclust::test

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "core/random.hpp"
#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// Three modules among 36 genes in 14 samples, with a sheet of a class, a number and an id.
class PlotCommand : public testing::Test {
protected:
    void SetUp() override {
        scratch.write("e.tsv", read_file(get_source_path("tests/forms/clean.tsv")));
        // The last gene is in no module, and the first is in the wrong one.
        scratch.run("sed '2s/[0-9]$/2/; $s/[0-9]$/0/' " + get_source_path("tests/forms/modules.tsv") + " > m.tsv");
        const auto header = split_tsv(scratch.read("e.tsv")).front();
        std::string sheet = "sample\tclass\tdose\tlabel\n";
        for (std::size_t i = 1; i < header.size(); ++i) {
            sheet += header[i] + (i % 2 == 0 ? "\ta\t" : "\tb\t") + std::to_string(i * i) + "\tof " + header[i] + '\n';
        }
        scratch.write("s.tsv", sheet);
        scratch.run(
            R"(awk 'NR > 1 { set[$2] = set[$2] "\t" $1 } END { for (m in set) print "set" m "\tna" set[m] }' m.tsv > sets.gmt)");
    }

    ProcessResult run_plot(const std::string& options) const {
        return scratch.run("gclust plot m.tsv --expression e.tsv " + options);
    }

    Scratch scratch;
};

TEST_F(PlotCommand, EachFigureAndOptionGivesAPictureOfItsOwn) {
    std::set<std::string> pictures;
    for (const std::string options : {"",
                                      "--all-genes",
                                      "--module 1,3",
                                      "--method spearman",
                                      "--figure averaged",
                                      "--figure network",
                                      "--figure network --threshold 0.1",
                                      "--figure network --threshold 0.1 --signed",
                                      "--figure network --module 2",
                                      "--figure expression --module 1",
                                      "--figure expression --module 2",
                                      "--figure expression --module 2 --samples s.tsv",
                                      "--figure expression --module 2 --samples s.tsv --trait dose",
                                      "--figure traits --samples s.tsv",
                                      "--figure traits --samples s.tsv --trait dose",
                                      "--figure traits --samples s.tsv --trait dose --adjust class",
                                      "--figure traits --samples s.tsv --module 3",
                                      "--figure tree",
                                      "--figure tree --signed",
                                      "--figure tree --module 1,2",
                                      "--figure sets --sets sets.gmt",
                                      "--figure sets --sets sets.gmt --module 2",
                                      "--figure samples",
                                      "--figure samples --module 1",
                                      "--figure samples --samples s.tsv --trait dose",
                                      "--figure samples --samples s.tsv --trait class",
                                      "--figure membership --module 1 --samples s.tsv --trait dose",
                                      "--figure membership --module 1 --samples s.tsv --trait class",
                                      "--figure membership --module 1 --samples s.tsv --trait dose --adjust class",
                                      "--width 85",
                                      "--height 85",
                                      "--no-title"}) {
        const ProcessResult outcome = run_plot(options + " --format svg");
        EXPECT_THAT(outcome.out, HasSubstr("<svg")) << options << outcome.err;
        EXPECT_TRUE(pictures.insert(outcome.out).second) << options;
    }
}

TEST_F(PlotCommand, TheNameGivesTheFormatAndTheBytesAreAlwaysTheSame) {
    for (const auto& [name, start] : {std::pair("a.png", "\x89PNG"), {"a.svg", "<?xml"}, {"a.pdf", "%PDF"}}) {
        ASSERT_EQ(run_plot(std::string("--threads 1 -o ") + name).status, 0);
        const std::string first = scratch.read(name);
        EXPECT_THAT(first, StartsWith(start));
        scratch.run(std::string("TZ=Asia/Tokyo gclust plot --expression e.tsv --threads 3 < m.tsv -o ") + name);
        EXPECT_TRUE(scratch.read(name) == first) << name;
    }
}

TEST_F(PlotCommand, MistakesAreNamedAndLeaveNoFile) {
    for (const auto& [options, status, message] :
         {std::tuple("", 2, "--format"),
          {"-o a.jpg", 2, "end the name in .svg or .png or .pdf"},
          {"-o a.png --figure expression", 2, "one --module"},
          {"-o a.png --figure traits", 2, "needs --samples"},
          {"-o a.png --samples s.tsv", 2, "--samples is for"},
          {"-o a.png --threshold 0.5", 2, "--figure network"},
          {"-o a.png --figure network --all-genes", 2, "--figure heatmap"},
          {"-o a.png --figure sets", 2, "needs --sets"},
          {"-o a.png --sets sets.gmt", 2, "--figure sets"},
          {"-o a.png --figure membership --module 1", 2, "needs --samples"},
          {"-o a.png --figure membership --module 1 --samples s.tsv --trait label", 1, "label "},
          {"-o a.png --figure samples --samples s.tsv --trait dose,class", 2, "one --trait"},
          {"-o a.png --figure samples --signed", 2, "--signed"},
          {"-o a.png --width 7", 2, "--width"},
          {"-o a.png --width 40 --height 25", 2, "a larger --width or --height, or --no-title"},
          {"-o a.png --module 0", 2, "--all-genes"},
          {"-o a.png --module 9", 1, "no module is named '9'"},
          {"-o a.png --figure expression --module 1 --samples s.tsv --trait label", 1, "14 levels"}}) {
        const ProcessResult outcome = run_plot(options);
        EXPECT_EQ(outcome.status, status) << options;
        EXPECT_THAT(outcome.err, HasSubstr(message));
        EXPECT_FALSE(std::filesystem::exists(scratch.get_path("a.png")));
    }
}

TEST_F(PlotCommand, ModulesOfOneOrTwoGenesWithGapsOrWithoutValuesAreDrawn) {
    scratch.write("e.tsv", "gene\ta\tb\tc\td\nx\t1.5\tNA\t3\t2\ny\t2\t1\t5\t3\nz\t4\tNA\t1\t0\nflat\t1\t1\t1\t1\n");
    scratch.write("m.tsv", "gene\tmodule\nx\t1\ny\t1\nz\t2\nflat\t3\nabsent\t4\n");
    scratch.write("s.tsv", "sample\tdose\na\t1\nb\tNA\nc\t7\nd\t3\n");
    for (const std::string figure : {"heatmap", "averaged", "network", "traits --samples s.tsv", "tree",
                                     "tree --module 3", "samples --samples s.tsv", "samples --module 2",
                                     "samples --module 4", "membership --module 1 --samples s.tsv",
                                     "expression --module 4", "expression --module 2 --samples s.tsv --trait dose"}) {
        const ProcessResult outcome = run_plot("-o a.pdf --figure " + figure);
        EXPECT_EQ(outcome.status, 0) << figure << outcome.err;
    }
}

TEST_F(PlotCommand, TheSamplesNeedNoModules) {
    const ProcessResult alone = scratch.run("gclust plot --expression e.tsv --figure samples --format svg");
    EXPECT_EQ(alone.status, 0) << alone.err;
    EXPECT_TRUE(alone.out == run_plot("--figure samples --format svg").out);
}

TEST_F(PlotCommand, EveryCommandsPictureHasTheSizeAskedForAndItsLegendPrinted) {
    const std::string preserve = "preserve m.tsv --expression e.tsv --in other.tsv ";
    scratch.run("cut -f 1-12 e.tsv > other.tsv");
    for (const std::string& command :
         std::vector<std::string>{"plot m.tsv --expression e.tsv -o", "filter e.tsv --plot", "mmc e.tsv --plot",
                                  "curvature e.tsv --plot", preserve + "--plot", preserve + "--module 1 --plot"}) {
        const ProcessResult outcome = scratch.run("gclust " + command + " a.png --width 127 --height 76.2 --no-title");
        EXPECT_THAT(outcome.err, HasSubstr("for the legend: ")) << command;
        EXPECT_THAT(scratch.read("a.png"), HasSubstr(std::string("IHDR\0\0\x05\xdc\0\0\x03\x84", 12)))
            << command;  // 1500 by 900
    }
    EXPECT_THAT(scratch.run("gclust mmc e.tsv --width 85").err, HasSubstr("--plot"));
}

TEST_F(PlotCommand, EachStagePlotsWithoutChangingItsResult) {
    scratch.run("gclust correlate e.tsv -o r.tsv");
    for (const std::string stage : {"filter e.tsv", "mmc e.tsv", "mmc e.tsv --sigma 0.3", "mmc e.tsv --power",
                                    "curvature e.tsv", "curvature e.tsv --tcor 0.8 --tcurv 0.45",
                                    "filter r.tsv --similarity", "curvature r.tsv --similarity --tcor 0.8"}) {
        const ProcessResult outcome = scratch.run("rm -f a.pdf; gclust " + stage + " --plot a.pdf");
        EXPECT_EQ(outcome.status, 0) << stage << outcome.err;
        EXPECT_EQ(outcome.out, scratch.run("gclust " + stage).out) << stage;
        EXPECT_THAT(scratch.read("a.pdf"), StartsWith("%PDF"));
    }
    EXPECT_THAT(scratch.run("gclust mmc absent.tsv --plot a.tiff").err, HasSubstr(".png, .svg or .pdf"));
}

/// 5,000 cells of two types. Module 1's ten genes mark the second type, each more clearly than the last.
void write_cells(const Scratch& scratch) {
    constexpr int genes = 200, cells = 5000;
    Random random(1);
    std::string entries, barcodes, features, sheet = "cell\ttype\n", modules = "gene\tmodule\n";
    for (int cell = 1; cell <= cells; ++cell) {
        const bool is_second = random.draw_uniform() < 0.5;
        barcodes += fmt::format("c{}\n", cell);
        sheet += fmt::format("c{}\t{}\n", cell, is_second ? "T" : "B");
        for (int gene = 1; gene <= genes; ++gene) {
            if (random.draw_uniform() < (is_second && gene <= 10 ? 0.08 + 0.06 * gene : 0.08))
                entries += fmt::format("{} {} {}\n", gene, cell, 1 + random.draw_below(2));
        }
    }
    for (int gene = 1; gene <= genes; ++gene) {
        features += fmt::format("g{0}\tG{0}\n", gene);
        modules += fmt::format("g{}\t{}\n", gene, gene <= 10 ? 1 : 0);
    }
    scratch.run("mkdir cells");
    scratch.write("cells/matrix.mtx", fmt::format("%%MatrixMarket matrix coordinate integer general\n{} {} {}\n{}",
                                                  genes, cells, std::ranges::count(entries, '\n'), entries));
    scratch.write("cells/barcodes.tsv", barcodes);
    scratch.write("cells/features.tsv", features);
    scratch.write("s.tsv", sheet);
    scratch.write("m.tsv", modules);
}

TEST(PlotOfCells, JoinsTheSheetToTheCellsThatAreShown) {
    const Scratch scratch;
    write_cells(scratch);
    const auto get_caption = [&](const std::string& figure) {
        const ProcessResult outcome = scratch.run(
            "gclust plot m.tsv --expression cells --samples s.tsv -o a.pdf --summary s.json --figure " + figure);
        return outcome.status == 0 ? scratch.read_json("s.json")["caption"].get<std::string>() : outcome.err;
    };
    EXPECT_THAT(get_caption("membership --module 1"), HasSubstr("and type. 10 genes in 4000 of 5000 cells; r = −0.9"));
    EXPECT_THAT(get_caption("expression --module 1"), HasSubstr("10 genes in 4000 of 5000 cells"));
    EXPECT_THAT(get_caption("samples"), StartsWith("The cells. 4000 of 5000 cells"));
    EXPECT_THAT(get_caption("traits"), HasSubstr("effects only"));
}

}  // namespace
}  // namespace gclust::test

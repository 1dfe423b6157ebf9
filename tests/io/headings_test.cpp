// Which cells of a table are data.

#include <random>

#include "io/join_sample_files.hpp"
#include "io/reading.hpp"
#include "io/write_table.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::Not;

LoadedTable read_case(const std::string& name, const ReadOptions& options = {}) {
    return read_table(get_case_path(name), options);
}
std::string get_case_error(const std::string& name) {
    return capture_error([&] { read_case(name); });
}

TEST(Layouts, OnlyTheSamplesAreRead) {
    struct Expected {
        const char* file;
        std::size_t genes, samples;
        const char* first_gene;
        const char* first_sample;
        double first_value;
    };
    for (const Expected& expected : {Expected{"numeric_annotation.csv", 150, 20, "m1_0", "S01", 7},
                                     {"layouts/diann.tsv", 6, 4, "P00001", "D:\\raw\\s1.raw", 2074.9},
                                     {"layouts/xcms.tsv", 6, 4, "FT001", "s1", 8378.3},
                                     {"layouts/kallisto_merged.tsv", 6, 4, "ENST1", "s1", 2082.8},
                                     {"maxquant.txt", 58, 16, "m1_1", "LFQ intensity wt1", 12298648},
                                     {"chromosome.tsv", 80, 20, "m1_0", "S01", 23.2},
                                     {"wrong_ids.bed", 80, 20, "m1_0", "S01", -0.54},
                                     {"layouts/row_counter.gct", 6, 4, "ENSG1.1", "s1", 4990.1},
                                     {"layouts/no_break_space.tsv", 5, 3, "GA1", "s1", 1500},
                                     {"layouts/gds.soft", 6, 3, "1_at", "GSM1", 2193.1}}) {
        const Table table = read_case(expected.file).table;
        EXPECT_EQ(table.genes.size(), expected.genes) << expected.file;
        EXPECT_EQ(table.samples.size(), expected.samples) << expected.file;
        EXPECT_EQ(table.genes[0], expected.first_gene);
        EXPECT_EQ(table.samples[0], expected.first_sample);
        EXPECT_EQ(table.values(0, 0), expected.first_value) << expected.file;
    }
}

TEST(Layouts, NumbersSetAsideAreAWarning) {
    const LoadedTable loaded = read_case("maxquant.txt");
    EXPECT_THAT(loaded.set_aside_rows, ElementsAre("m1_0", "n_29"));
    EXPECT_THAT(loaded.set_aside_columns, testing::Contains("Score"));
    EXPECT_EQ(loaded.warnings.size(), 2U);
    EXPECT_THAT(load_text("gene,note,a\ng1,x,1\n").warnings, testing::IsEmpty());
}

TEST(Layouts, OtherFilesOfTheSameKinds) {
    EXPECT_EQ(parse_and_serialize("Protein IDs\tMajority protein IDs\tIntensity\tIntensity a\tIntensity "
                                  "b\tReverse\nP1\tP1\t5\t0\t5\t\nREV__P2\tP2\t3\t1\t2\t\n"),
              "Intensity a,Intensity b|P1:nan,5");
    EXPECT_EQ(parse_and_serialize("chrom\tstart\tend\ta\n1\t10\t20\t5\n1\t30\t40\t6\n"), "a|1:10-20:5|1:30-40:6");
    EXPECT_EQ(parse_and_serialize("#Chr\tstart\tend\tpid\tgid\tstrand\ta\n1\t10\t20\te1\tg\t+\t5\n"), "a|e1:5");
    EXPECT_EQ(parse_and_serialize("seqnames,start,end,ensembl_gene_id,a\nchr1,10,20,E1,5\n"), "a|E1:5");
    EXPECT_THAT(get_load_error("^SERIES = GSE1\n!Series_title = x\n"), HasSubstr("series matrix"));
    EXPECT_THAT(get_load_error("^DATASET = GDS1\n!dataset_table_begin\nID_REF\tGSM1\na\t1\n"), HasSubstr("truncated"));
    const std::string measures = "gene,a_count,b_count,a_fpkm,b_fpkm\ng1,1,2,0.5,0.7\n";
    EXPECT_THAT(get_load_error(measures), HasSubstr("‹sample-columns› '*count*'"));
    EXPECT_EQ(parse_and_serialize(measures, {.sample_columns = {"*count*"}}), "a_count,b_count|g1:1,2");
}

TEST(Layouts, SamplesAreChosenBeforeAnyCellIsParsed) {
    const std::string text = "gene,Start,End,S1,S2,other\ng1,1,2,3,4,#DIV/0!\n";
    EXPECT_EQ(parse_and_serialize(text, {.sample_columns = {"S*"}}), "S1,S2|g1:3,4");
    EXPECT_EQ(parse_and_serialize(text, {.skip_columns = {"S2"}, .sample_columns = {"S?", "End"}}), "End,S1|g1:2,3");
    EXPECT_THAT(get_load_error(text, {.sample_columns = {"^S"}}), HasSubstr("no column that matches '^S'"));
    EXPECT_EQ(read_case("maxquant.txt", {.sample_columns = {"Intensity *"}}).table.samples[15], "Intensity wt16");
}

TEST(Layouts, TheTablesOwnSymbolsAreKept) {
    EXPECT_THAT(load_text("id,description,Gene Symbol,a\ng1,a kinase,TP53,1\ng2,a ligase,---,2\n").symbols,
                ElementsAre("TP53", ""));
    EXPECT_THAT(load_text("id,gene_name,a\ng1,a kinase,1\ng2,a ligase,2\n").symbols, testing::IsEmpty());
    EXPECT_THAT(load_text("id,genes,a\ng1,0,1\ng2,NA,2\n").table.samples, ElementsAre("genes", "a"));
    for (const char* name : {"layouts/diann.tsv", "layouts/gds.soft", "layouts/row_counter.gct"})
        EXPECT_EQ(read_case(name).symbols.at(1), "GA2") << name;
}

/// 200 genes in 8 samples of unequal depth, as counts, as their logarithms, or as ratios.
class Columns : public testing::TestWithParam<std::string> {
protected:
    using Cell = std::function<double(int)>;

    Columns() {
        for (double& level : levels) level = GetParam() == "ratios" ? 0 : normal(5, 2);
    }
    double normal(double mean, double spread) { return std::normal_distribution(mean, spread)(random); }
    double uniform(double least, double most) { return std::uniform_real_distribution(least, most)(random); }
    double value(int gene, double depth = 0, double noise = 0.4) {
        const double logarithm = normal(levels[gene] + depth, noise);
        return GetParam() == "counts" ? std::floor(std::exp(logarithm)) : logarithm;
    }
    std::string table_with(const std::vector<std::pair<std::string, Cell>>& columns) {
        std::string text = "gene";
        for (const auto& column : columns) text += ',' + column.first;
        text += ",s1,s2,s3,s4,s5,s6,s7,s8\n";
        for (int gene = 0; gene < 200; ++gene) {
            text += fmt::format("g{}", gene);
            for (const auto& column : columns) text += fmt::format(",{}", column.second(gene));
            for (int sample = 0; sample < 8; ++sample) text += fmt::format(",{}", value(gene, 0.1 * sample));
            text += '\n';
        }
        return text;
    }

    std::mt19937_64 random{1};
    std::vector<double> levels = std::vector<double>(200);
};

TEST_P(Columns, ThoseThatCannotBeSamplesAreRefusedTogether) {
    const std::string text = table_with({{"Uid", [&](int) { return std::floor(uniform(1, 1e6)); }},
                                         {"Locus", [&](int gene) { return 1e5 * gene; }},
                                         {"Lg", [&](int) { return std::floor(uniform(1, 23)); }},
                                         {"Mass", [&](int) { return uniform(80, 1200); }},
                                         {"Taxon", [](int) { return 9606; }},
                                         {"adj. p value", [&](int) { return uniform(0, 1); }}});
    EXPECT_THAT(get_load_error(text), AllOf(HasSubstr("‹skip-columns› 'Uid,Locus,Lg,Mass,Taxon,adj. p value'"),
                                            HasSubstr("‹sample-columns›")));
    EXPECT_EQ(load_text(text, {.sample_columns = {"s*"}}).table.samples.size(), 8U);

    // What the user has insisted on stays accepted down a pipeline.
    const Table all = load_text(text, {.sample_columns = {"*"}}).table;
    const Scratch scratch;
    Output output(scratch.get_path("table"));
    write_table(output, all);
    output.commit();
    EXPECT_EQ(all.samples.size(), 14U);
    EXPECT_EQ(read_table(output.get_path()).table.samples, all.samples);
}

TEST(Layouts, TheMeanOfTheSamplesIsNoSample) {
    std::string text = "gene,s1,s2,s3,overall\n";
    for (int gene = 0; gene < 9; ++gene)
        text += fmt::format("g{},{},{},{},{}\n", gene, 9 * gene, 9 * gene + 3, 12 * gene, 10 * gene + 1);
    EXPECT_THAT(get_load_error(text), HasSubstr("overall (the sum or mean of the samples)"));
}

TEST_P(Columns, OutlyingSamplesAreNeverRefused) {
    const std::string text = table_with({{"shallow", [&](int gene) { return value(gene, -5); }},
                                         {"deep", [&](int gene) { return value(gene, 3); }},
                                         {"noisy", [&](int gene) { return value(gene, 0, 1.5); }},
                                         {"swapped", [&](int gene) { return value(199 - gene); }},
                                         {"failed", [](int) { return 0; }},
                                         {"s9", [&](int) { return std::floor(uniform(1, 1e6)); }}});
    EXPECT_EQ(get_load_error(text), "no error");
}

INSTANTIATE_TEST_SUITE_P(Scales, Columns, testing::Values("counts", "logarithms", "ratios"));

TEST(SamplesInRows, AreRefusedUnlessTheUserInsists) {
    for (const char* name : {"transposed.csv", "design_columns.csv", "layouts/metaboanalyst_rows.csv"})
        EXPECT_THAT(get_case_error(name), AllOf(HasSubstr("‹transpose›"), HasSubstr("‹genes-in-rows›"))) << name;
    EXPECT_EQ(read_case("transposed.csv", {.transpose = true}).table.genes.size(), 300U);
    EXPECT_EQ(read_case("transposed.csv", {.genes_in_rows = true}).table.genes.size(), 16U);
}

TEST(SamplesInRows, AreToldByTheirValuesAlone) {
    std::mt19937_64 random(1);
    // Names that say nothing, and levels that run along the rows or along the columns.
    const auto wide = [&](const std::string& corner, bool genes_in_rows) {
        std::string text = corner;
        for (int column = 0; column < 50; ++column) text += fmt::format(",q{}", column);
        for (int row = 0; row < 10; ++row) {
            text += fmt::format("\nz{}", row);
            for (int column = 0; column < 50; ++column)
                text += fmt::format(",{}", std::normal_distribution<>(genes_in_rows ? row : column % 10)(random));
        }
        return text;
    };
    EXPECT_THAT(get_load_error(wide("", false)), HasSubstr("samples in rows"));
    EXPECT_EQ(get_load_error(wide("", true)), "no error");
    EXPECT_EQ(get_load_error(wide("sample", true)), "no error");
    EXPECT_EQ(get_load_error(wide("gene", false)), "no error");
}

TEST(SamplesInRows, DesignColumnsAreNoGenes) {
    const LoadedTable design = read_case("design_columns.csv", {.transpose = true});
    EXPECT_EQ(design.table.genes.size(), 20U);
    EXPECT_THAT(design.set_aside_columns, ElementsAre("Day", "Replicate"));
    EXPECT_THAT(read_case("layouts/metaboanalyst_rows.csv", {.transpose = true}).table.genes,
                Not(testing::Contains("Label")));
    std::string text = "Sample,Time (h),Tank,alanine,serine,valine\n";
    for (int row = 0; row < 6; ++row) text += fmt::format("s{0},0.5,{1},{0}.1,{0}.2,{0}.3\n", row, 1 + row % 2);
    EXPECT_THAT(get_load_error(text, {.transpose = true}), HasSubstr("‹skip-columns› 'Tank'"));
    EXPECT_THAT(load_text(text, {.transpose = true, .skip_columns = {"Tank"}}).table.genes,
                ElementsAre("alanine", "serine", "valine"));
}

TEST(OneSampleFiles, AreRefusedAlone) {
    for (const char* name : {"layouts/gdc_one_sample.tsv", "layouts/kallisto_one_sample.tsv"})
        EXPECT_THAT(get_case_error(name),
                    AllOf(HasSubstr("one sample's file"), HasSubstr("gclust prepare FILE1 FILE2")));
}

TEST(OneSampleFiles, AreJoinedByTheirCounts) {
    for (const char* format : {
             "target_id\tlength\teff_length\test_counts\ttpm\ng1\t9\t8\t{}\t7\ng2\t9\t8\t{}\t7\n",
             "Name\tLength\tEffectiveLength\tTPM\tNumReads\ng1\t9\t8\t7\t{}\ng2\t9\t8\t7\t{}\n",
             "gene_id\ttranscript_id(s)\tlength\teffective_length\texpected_count\tTPM\tFPKM\ng1\tt\t9\t8\t{}"
             "\t7\t6\ng2\tu\t9\t8\t{}\t7\t6\n",
             "# gene-model: "
             "v36\ngene_id\tgene_name\tunstranded\tstranded_first\nN_unmapped\t\t9\t9\ng1\tA\t{}\t9\ng2\tB\t{}\t9\n",
             "N_unmapped\t9\t9\t9\ng1\t{}\t8\t7\ng2\t{}\t8\t7\n",
             "g1\t{}\ng2\t{}\n__no_feature\t9\n",
         }) {
        const Scratch scratch;
        const Texts paths{scratch.write("a.genes.results", fmt::format(fmt::runtime(format), 1, 2)),
                          scratch.write("b.1.counts.txt", fmt::format(fmt::runtime(format), 3, 4))};
        EXPECT_EQ(serialize_table(join_sample_files(paths).table), "a,b.1|g1:1,3|g2:2,4") << format;
    }
}

TEST(OneSampleFiles, MayDifferInTheirGenesAndGoByTheirFolders) {
    const Scratch scratch;
    for (const char* folder : {"x", "y"}) std::filesystem::create_directory(scratch.get_path(folder));
    const std::string first = scratch.write("x/quant.tsv", "gene\tn\ng1\t1\ng2\t2\n");
    const LoadedTable joined = join_sample_files({first, scratch.write("y/quant.tsv", "gene\tn\ng3\t5\ng2\t4\n")});
    EXPECT_EQ(serialize_table(joined.table), "x,y|g1:1,nan|g2:2,4|g3:nan,5");
    EXPECT_THAT(joined.warnings, ElementsAre(HasSubstr("missing in x, y")));
    EXPECT_THAT(capture_error([&] { join_sample_files({first, get_form_path("clean.tsv")}); }),
                HasSubstr("one sample each"));
    EXPECT_THAT(capture_error([&] { join_sample_files({first, scratch.write("z", "gene\tn\nh\t1\n")}); }),
                HasSubstr("none of the genes"));
    EXPECT_THROW(join_sample_files({first, first}), UsageError);
}

TEST(SparseFolders, AreReadByTheirFolderOrTheirMatrix) {
    const std::string expected = serialize_table(read_case("sparse/starsolo/matrix.mtx").table);
    EXPECT_THAT(expected, testing::StartsWith("AAACs1-1,AAACs2-1,AAACs3-1,AAACs4-1|ENSG1:1,2,3,4|"));
    for (const std::string matrix :
         {"starsolo/UniqueAndMult-EM.mtx", "geo_prefix/GSM123_matrix.mtx.gz", "geo_suffix/GSM123_matrix_d0.mtx.gz",
          "cells_in_rows/matrix.mtx", "kallisto_bus/cells_x_genes.mtx"}) {
        const std::string folder = matrix.substr(0, matrix.find('/'));
        const bool is_turned = folder == "cells_in_rows" || folder == "kallisto_bus";
        for (const std::string& path : {matrix, folder}) {
            const Table table = read_case("sparse/" + path).table;
            EXPECT_EQ(table.genes.size(), 6U) << path;
            EXPECT_EQ(table.genes[0], "ENSG1") << path;
            EXPECT_EQ(table.samples.back(), "AAACs4-1") << path;
            EXPECT_EQ(table.values(0, 1), is_turned ? 11 : 2) << path;
        }
    }
}

TEST(SparseFolders, HonourTheOptions) {
    EXPECT_EQ(read_case("sparse/starsolo").symbols.at(0), "GA1");
    for (const char* column : {"2", "symbol", "gene_name"})
        EXPECT_EQ(read_case("sparse/starsolo", {.id_column = column}).table.genes[0], "GA1");
    EXPECT_THAT(capture_error([] { read_case("sparse/kallisto_bus", {.id_column = "2"}); }),
                HasSubstr("no column '2'"));
    EXPECT_EQ(read_case("sparse/starsolo", {.sample_columns = {"*s[2-4]*"}}).table.samples[0], "AAACs2-1");
}

TEST(SparseFolders, SeveralSamplesMayShareOne) {
    const Scratch scratch;
    scratch.write("GSE_features.tsv", "g1\ng2\n");
    for (const std::string sample : {"A", "B"}) {
        scratch.write(sample + "_matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n2 3 1\n1 1 5\n");
        scratch.write(sample + "_barcodes.tsv", fmt::format("{0}1\n{0}2\n{0}3\n", sample));
    }
    EXPECT_EQ(read_table(scratch.get_path("B_matrix.mtx")).table.samples[0], "B1");
    EXPECT_THAT(capture_error([&] { read_table(scratch.get_path("")); }),
                HasSubstr("2 matrices (A_matrix.mtx, B_matrix.mtx)"));
}

}  // namespace
}  // namespace gclust::test

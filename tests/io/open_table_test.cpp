#include "io/open_table.hpp"

#include <fmt/ranges.h>

#include <filesystem>

#include "core/parallel.hpp"
#include "core/random.hpp"
#include "io/archives.hpp"
#include "io/join_samples.hpp"
#include "io/reading.hpp"
#include "io/sparse/cell_sorter.hpp"

namespace gclust::test {
namespace {

using testing::IsEmpty;
using testing::IsNan;
using testing::Not;

constexpr std::size_t cell_count = 600, gene_count = 60;

/// As in tests/expected/make_hdf5.py.
double get_expected_count(std::size_t gene, std::size_t cell) {
    return (7 * gene + 3 * cell) % 23 == 0 ? static_cast<double>(1 + (gene + cell) % 5 + (gene == 2 ? 300 : 0)) : 0;
}

std::string hdf5(const std::string& name) { return get_case_path("hdf5/" + name); }

/// Reads a sparse view in blocks of an awkward size, on all threads.
Matrix copy_view_values(const MatrixView& view) {
    if (!view.is_sparse()) return to_matrix(view);
    Matrix values(view.get_row_count(), view.get_column_count());
    parallel_for_chunks(view.get_column_count(), 77, [&](std::size_t begin, std::size_t end) {
        SparseBlock block;
        view.read_columns(begin, end - begin, block);
        for (std::size_t cell = 0; cell < block.get_column_count(); ++cell) {
            for (std::size_t at = block.starts[cell]; at < block.starts[cell + 1]; ++at)
                values(block.rows[at], begin + cell) = block.values[at];
        }
    });
    return values;
}

void expect_counts(const MatrixView& view, std::size_t genes = gene_count, std::size_t cells = cell_count) {
    const Matrix values = copy_view_values(view);
    ASSERT_EQ(values.get_row_count(), genes);
    ASSERT_EQ(values.get_column_count(), cells);
    for (std::size_t gene = 0; gene < genes; ++gene) {
        for (std::size_t cell = 0; cell < cells; ++cell)
            ASSERT_EQ(values(gene, cell), get_expected_count(gene, cell)) << gene << ", " << cell;
    }
}

std::string join_messages(const OpenedTable& opened) {
    return fmt::format("{}\n{}", fmt::join(opened.notes, "\n"), fmt::join(opened.warnings, "\n"));
}

/// Also that HDF5 prints nothing of its own.
std::string get_open_error(const std::string& path, const ReadOptions& options = {}) {
    testing::internal::CaptureStderr();
    std::string message = capture_error([&] { copy_view_values(open_table(path, options).table.values); });
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
    return message;
}

Trait read_metadata_column(const OpenedTable& opened, const std::string& name) {
    return build_embedded_sheet(opened.details.columns, {.traits = {name}}).traits.at(0);
}

/// The first values of a column.
std::string format_first_values(const Trait& trait, std::size_t count = 4) {
    Texts cells;
    for (const double value : std::span(trait.values).first(count)) {
        cells.push_back(std::isnan(value) ? "NA"
                        : trait.is_text() ? "'" + trait.levels[static_cast<std::size_t>(value)] + "'"
                                          : fmt::format("{}", value));
    }
    return fmt::format("{}", fmt::join(cells, " "));
}

TEST(AnnData, EveryStorageGivesTheSameSparseCounts) {
    for (const char* layer : {"", "X", "csc", "dense", "plain", "lzf", "shuffled", "odd_types", "layers/unsorted"}) {
        SCOPED_TRACE(layer);
        const OpenedTable opened = open_table(hdf5("cells.h5ad"), {.layer = layer});
        EXPECT_TRUE(opened.is_cells);
        EXPECT_TRUE(opened.table.values.is_sparse());
        expect_counts(opened.table.values);
        expect_counts(read_table(hdf5("cells.h5ad"), {.layer = layer}).table.values);
    }
}

TEST(AnnData, ObsIsTheSampleSheet) {
    const OpenedTable opened = open_table(hdf5("cells.h5ad"));
    EXPECT_EQ(opened.table.samples[599], "c599");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "donor")), "NA 'd2' 'd1' 'Müller'");
    EXPECT_THAT(read_metadata_column(opened, "donor").levels, ElementsAre("d2", "d1", "Müller"));
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "batch")), "'1' '2' '3' '1'");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "age")), "20 NA 22 23");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "treated")), "'False' 'True' 'False' 'True'");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "smoker")), "'True' NA 'True' 'False'");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "share")), "0 0.25 0.5 0.75");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "site")), "'skin' NA 'skin' 'gut'");

    const SampleSheet sheet =
        build_embedded_sheet(opened.details.columns,
                             {.covariates = {"batch"}, .categorical = {"age"}, .numeric = {"batch"}, .unit = "donor"});
    EXPECT_EQ(format_first_values(sheet.covariates.at(0)), "1 2 3 1");
    EXPECT_EQ(sheet.unit.value_or(Trait()).name, "donor");
    ASSERT_EQ(sheet.traits.size(), 5U);
    EXPECT_EQ(format_first_values(sheet.traits[0]), "'20' NA '22' '23'");
    EXPECT_THAT(capture_error([&] { read_metadata_column(opened, "sex"); }), HasSubstr("there are donor, batch"));
}

TEST(AnnData, AGivenSheetMayDescribeCellsOrTheirDonors) {
    const OpenedTable opened = open_table(hdf5("cells.h5ad"));
    const SheetOptions options{.traits = {"sex", "treated"}};
    const auto join = [&](const std::string& text) {
        const TextTable sheet = read_text_table(Scratch().write("sheet", text));
        return join_samples(sheet, opened.table.samples, options, opened.details.columns);
    };
    const SampleSheet by_donor = join("sex\tdonor\nF\td1\nM\td2\nF\td9\n");
    EXPECT_EQ(format_first_values(by_donor.traits.at(0)), "NA 'M' 'F' NA");
    EXPECT_EQ(format_first_values(by_donor.traits.at(1)), "'False' 'True' 'False' 'True'");
    EXPECT_THAT(by_donor.unused, ElementsAre("d9"));
    EXPECT_EQ(by_donor.unlisted.size(), 300U);
    EXPECT_EQ(format_first_values(join("cell\tsex\nc3\tF\nc0\tM\n").traits.at(0)), "'M' NA NA 'F'");
}

TEST(AnnData, TheBestEmbeddingComesAlong) {
    const StoredEmbedding embedding =
        read_embedding(open_table(hdf5("cells.h5ad")).details).value_or(StoredEmbedding());
    EXPECT_EQ(embedding.name, "UMAP");
    EXPECT_EQ(embedding.x.at(599), 599);
    EXPECT_EQ(embedding.y.at(599), -599);
}

TEST(AnnData, RawCountsArePreferred) {
    const OpenedTable raw = open_table(hdf5("raw_counts.h5ad"));
    expect_counts(raw.table.values, 30, 8);
    EXPECT_THAT(join_messages(raw), HasSubstr("took the counts in raw, since X holds scaled values"));
    const OpenedTable layer = open_table(hdf5("layer_counts.h5ad"));
    expect_counts(layer.table.values, 20, 8);
    EXPECT_THAT(join_messages(layer), HasSubstr("took the layer counts"));
    EXPECT_EQ(read_table(hdf5("raw_counts.h5ad"), {.layer = "X"}).table.values(0, 0), 0.5);
    EXPECT_THAT(get_open_error(hdf5("raw_counts.h5ad"), {.layer = "spliced"}),
                HasSubstr("it has X, ambiguous, counts"));
}

TEST(AnnData, OldFilesHoldRecords) {
    const OpenedTable opened = open_table(hdf5("records.h5ad"));
    expect_counts(opened.table.values, 30, 8);
    EXPECT_EQ(opened.table.genes[29], "G29");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "type")), "'T' 'B' 'T' 'B'");
    const StoredEmbedding embedding = read_embedding(opened.details).value_or(StoredEmbedding());
    EXPECT_EQ(embedding.name, "t-SNE");
    EXPECT_EQ(embedding.y.at(7), -7);
}

TEST(AnnData, ABulkTableKeepsEveryDigitAndItsGaps) {
    const OpenedTable opened = open_table(hdf5("bulk.h5ad"), {.missing = {"-999"}});
    EXPECT_FALSE(opened.is_cells);
    EXPECT_FALSE(opened.table.values.is_sparse());
    EXPECT_EQ(serialize_table(to_table(opened.table)),
              "s0,s1,s2,s3|G0:0.1,nan,7,1|G1:2,5,nan,2|G2:0.3333333333333333,6,1e-60,16777217");
    EXPECT_EQ(format_first_values(read_metadata_column(opened, "dose")), "1 2 4 8");
}

TEST(AnnData, DamageIsNamed) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"outside", "cell 600 has a value outside the 60 genes"},
        {"negative_index", "cell 1 has a value outside"},
        {"nan", "is nan in cell 600"},
        {"bad_starts", "layers/bad_starts/indptr does not fit"},
        {"bad_chunk", "layers/bad_chunk/data is damaged"},
        {"unknown_filter", "filter 32999"},
        {"linked", "kept in another file"},
        {"through_link", "kept in another file"},
        {"stored_outside", "kept in another file"},
        {"virtual", "kept in another file"}};
    for (const auto& [layer, cause] : cases) {
        const std::string message = get_open_error(hdf5("cells.h5ad"), {.layer = layer});
        EXPECT_THAT(message, HasSubstr(cause));
        EXPECT_THAT(message, testing::StartsWith(hdf5("cells.h5ad") + ": "));
        EXPECT_THAT(message.substr(1), Not(HasSubstr(hdf5("cells.h5ad"))));
    }
}

TEST(Hdf5, OtherFilesAreRefusedWithTheCause) {
    const Scratch scratch;
    const std::string whole = read_file(hdf5("cells.h5ad"));
    EXPECT_THAT(get_open_error(scratch.write("cut", whole.substr(0, whole.size() / 2))), HasSubstr("cut short"));
    EXPECT_THAT(get_open_error(scratch.write("packed", compress_bytes(whole))), HasSubstr("unpacked"));
    EXPECT_THAT(get_open_error(hdf5("other.h5")), HasSubstr("is an HDF5 file of weights"));
}

TEST(CellRanger, OnlyGeneExpressionIsTaken) {
    const OpenedTable opened = open_table(hdf5("cell_ranger_3.h5"));
    expect_counts(opened.table.values);
    EXPECT_EQ(opened.table.genes[1], "ENSG1");
    EXPECT_EQ(opened.symbols.at(1), "G1");
    EXPECT_THAT(opened.set_aside_rows, ElementsAre("ENSG60", "ENSG61"));
}

TEST(CellRanger, OneOfSeveralGenomesMustBeNamed) {
    EXPECT_THAT(get_open_error(hdf5("cell_ranger_2.h5")), HasSubstr("(hg19, mm10); name one with ‹layer›"));
    expect_counts(open_table(hdf5("cell_ranger_2.h5"), {.layer = "mm10"}).table.values, 20, 8);
}

TEST(CellFiles, NoOptionIsIgnored) {
    const std::string cells = hdf5("cells.h5ad"), ranger = hdf5("cell_ranger_3.h5");
    const OpenedTable by_id = open_table(cells, {.id_column = "gene_ids"});
    EXPECT_EQ(by_id.table.genes[1], "ENSG1");
    EXPECT_EQ(by_id.symbols.at(1), "G1");
    for (const char* column : {"2", "name", "symbol"})
        EXPECT_EQ(open_table(ranger, {.id_column = column}).table.genes[1], "G1");
    EXPECT_THAT(get_open_error(cells, {.id_column = "entrez"}), HasSubstr("no column 'entrez'"));
    EXPECT_THAT(get_open_error(cells, {.sheet = "a"}), HasSubstr("‹sheet› does not apply"));
    EXPECT_THAT(get_open_error(ranger, {.header_line = 2}), HasSubstr("‹header-line› does not apply"));
    EXPECT_THAT(get_open_error(get_case_path("sparse/starsolo"), {.no_header = true}),
                HasSubstr("‹no-header› does not"));
    EXPECT_THAT(get_open_error(get_case_path("sparse/starsolo"), {.layer = "X"}), HasSubstr("‹layer› does not apply"));
    EXPECT_THAT(get_load_error("g\ta\nx\t1\n", {.layer = "X"}), HasSubstr("‹layer› does not apply"));
    EXPECT_THAT(join_messages(open_table(cells, {.missing = {"-1"}})),
                HasSubstr("‹missing› applies only to the sample sheet"));

    const OpenedTable fewer = open_table(cells, {.skip_columns = {"c0"}});
    EXPECT_EQ(copy_view_values(fewer.table.values)(2, 2), get_expected_count(2, 3));
    EXPECT_EQ(format_first_values(read_metadata_column(fewer, "age"), 2), "NA 22");
    EXPECT_EQ(read_embedding(fewer.details).value_or(StoredEmbedding()).x.at(0), 1);
    const OpenedTable turned = open_table(cells, {.transpose = true});
    EXPECT_EQ(turned.table.genes[3], "c3");
    EXPECT_EQ(copy_view_values(turned.table.values)(3, 2), get_expected_count(2, 3));
    EXPECT_THAT(turned.details.columns, IsEmpty());
}

/// The counts as a triple of files, whose names start with `prefix`. The genes are listed from `first_gene` on.
void write_triple(const Scratch& scratch, const std::string& prefix, std::size_t cells = cell_count,
                  std::size_t first_gene = 0) {
    std::filesystem::create_directories(std::filesystem::path(scratch.get_path(prefix + "x")).parent_path());
    std::string features, barcodes;
    Texts entries;
    for (std::size_t gene = first_gene; gene < gene_count; ++gene) {
        features += fmt::format("ENSG{0}\tG{0}\tGene Expression\n", gene);
        for (std::size_t cell = 0; cell < cells; ++cell) {
            if (get_expected_count(gene, cell) != 0)
                entries.push_back(
                    fmt::format("{} {} {}", gene - first_gene + 1, cell + 1, get_expected_count(gene, cell)));
        }
    }
    for (std::size_t cell = 0; cell < cells; ++cell)
        barcodes += fmt::format("AAAC{}-{}\n", cell, prefix.size() + cells);
    Random(1).shuffle(entries);
    scratch.write(prefix + "features.tsv", features);
    scratch.write(prefix + "barcodes.tsv", barcodes);
    scratch.write(
        prefix + "matrix.mtx.gz",
        compress_bytes(fmt::format("%%MatrixMarket matrix coordinate integer general\n{} {} {}\n{}\n",
                                   gene_count - first_gene, cells, entries.size(), fmt::join(entries, "\n"))));
}

TEST(MatrixMarket, CellsStaySparseInAnyOrder) {
    const Scratch scratch;
    write_triple(scratch, "");
    const OpenedTable opened = open_table(scratch.get_path(""));
    EXPECT_TRUE(opened.table.values.is_sparse());
    expect_counts(opened.table.values);
}

TEST(MatrixMarket, FeaturesMayHaveBeenThroughASpreadsheet) {
    const Scratch scratch;
    scratch.write("matrix.mtx", "%%MatrixMarket matrix coordinate integer general\n3 3 0\n");
    scratch.write("barcodes.tsv", "1,1\n1,2\n1,3\n");
    for (const char* features : {"a;A;Gene Expression\nb;B;gene expression\nc;C;\n", "a,A\nb,B\nc,C\n"}) {
        scratch.write("features.tsv", features);
        EXPECT_EQ(serialize_table(read_table(scratch.get_path("")).table), "1,1,1,2,1,3|a:0,0,0|b:0,0,0|c:0,0,0");
    }
    for (const char* first : {"a;x", "a,x"}) {
        scratch.write("features.tsv", first + std::string("\nb\nc\n"));
        EXPECT_EQ(read_table(scratch.get_path("")).table.genes[0], first);
    }
}

TEST(MatrixMarket, ALongFileIsReadInPieces) {
    const Scratch scratch;
    scratch.write("features.tsv", "a\nb\n");
    scratch.write("barcodes.tsv", "x\ny\nz\n");
    constexpr std::size_t repeats = 900'000;
    std::string text = fmt::format("%%MatrixMarket matrix coordinate real general\n%\n2 3 {}\n", 2 * repeats);
    for (std::size_t i = 0; i < repeats; ++i) text += "1 2 1\n2 3 .5\r\n";
    const std::size_t half = text.size() / 2;
    for (const std::string& bytes : {text, compress_bytes(text.substr(0, half)) + compress_bytes(text.substr(half))})
        EXPECT_EQ(serialize_table(read_table(scratch.write("matrix.mtx", bytes)).table),
                  "x,y,z|a:0,900000,0|b:0,0,450000");
    text.replace(text.rfind("1 2 1"), 5, "1 4 1");
    EXPECT_THAT(get_open_error(scratch.write("matrix.mtx", text)), HasSubstr("line 1800002: the entry is outside"));
}

TEST(CellSorter, GivesTheSameFromMemoryAndFromItsFile) {
    for (const std::size_t memory : {std::size_t{0}, std::size_t{40'000}, io::sorted_bytes_in_memory}) {
        Random random(memory);
        Matrix expected(50, 700);
        io::CellSorter sorter(50, 700, memory);
        for (int i = 0; i < 20'000; ++i) {
            const Index gene = random.draw_below(50), cell = random.draw_below(700);
            const double value = i % 3 == 0 ? random.draw_normal() : random.draw_below(600) / (i % 3 == 1 ? 1.0 : 4.0);
            expected(gene, cell) += value;
            sorter.add_entry(gene, cell, value);
        }
        const Matrix found = sorter.build_matrix().to_dense(make_index_range(50), make_index_range(700));
        EXPECT_TRUE(std::ranges::equal(found.values(), expected.values()));
    }
}

TEST(SeveralSamples, AreJoinedByTheirGenes) {
    const Scratch scratch;
    write_triple(scratch, "s1/outs/filtered_feature_bc_matrix/", 50, 1);
    write_triple(scratch, "s1/outs/raw_feature_bc_matrix/", 70);
    const auto tables =
        open_tables({scratch.get_path("s1"), hdf5("cell_ranger_3.h5"), hdf5("cells.h5ad")}, {.id_column = "symbol"});
    ASSERT_EQ(tables.size(), 1U);
    const OpenedTable& joined = tables[0];
    ASSERT_EQ(joined.table.samples.size(), 1250U);
    EXPECT_EQ(joined.table.samples[50], "cell_ranger_3_AAAC-0");
    EXPECT_THAT(join_messages(joined), HasSubstr("set aside 1 gene that some samples lack: G0"));
    const Matrix values = copy_view_values(joined.table.values);
    ASSERT_EQ(values.get_row_count(), gene_count - 1);
    for (std::size_t cell = 0; cell < 1250; ++cell) {
        for (std::size_t gene = 1; gene < gene_count; ++gene)
            ASSERT_EQ(values(gene - 1, cell), get_expected_count(gene, cell < 50 ? cell : (cell - 50) % cell_count));
    }
    const Trait sample = read_metadata_column(joined, "sample"), age = read_metadata_column(joined, "age");
    EXPECT_THAT(sample.levels, ElementsAre("s1", "cell_ranger_3", "cells"));
    EXPECT_THAT(gather_elements(sample.values, std::vector<Index>{49, 50, 649, 650}), ElementsAre(0, 1, 1, 2));
    EXPECT_THAT(gather_elements(age.values, std::vector<Index>{649, 650}), ElementsAre(IsNan(), 20));
}

TEST(SeveralSamples, MayShareAFolder) {
    const Scratch scratch;
    for (const char* prefix :
         {"geo/GSM1_ctrl_", "geo/GSM2_treated_", "runs/a/", "runs/bb/filtered_gene_bc_matrices/hg19/"})
        write_triple(scratch, prefix);
    EXPECT_THAT(read_metadata_column(open_table(scratch.get_path("geo")), "sample").levels,
                ElementsAre("GSM1_ctrl", "GSM2_treated"));
    EXPECT_EQ(open_table(scratch.get_path("runs")).table.samples.size(), 2 * cell_count);
    EXPECT_EQ(list_table_files(scratch.get_path("geo")).size(), 6U);
    EXPECT_THAT(join_messages(open_table(scratch.get_path("geo"))), Not(HasSubstr("the same cells")));
    write_triple(scratch, "geo/GSM3_copy_");
    EXPECT_THAT(join_messages(open_table(scratch.get_path("geo"))), HasSubstr("name mostly the same cells"));
    write_triple(scratch, "velocity/spliced_");
    write_triple(scratch, "velocity/unspliced_");
    EXPECT_THAT(get_open_error(scratch.get_path("velocity")), HasSubstr("name one of them"));
}

TEST(SeveralSamples, BulkTablesStayApart) {
    EXPECT_EQ(open_tables({hdf5("bulk.h5ad"), get_case_path("sparse/starsolo")}).size(), 2U);
}

TEST(RealCells, ReadEqualToTheirTwins) {
    SKIP_WITHOUT_REAL_DATA();
    const std::string folder = get_real_data_path("../cells/formats/");
    if (!std::filesystem::exists(folder)) GTEST_SKIP() << "there are no cells beside the real tables";
    for (const auto& [file, twin] : {std::pair("cellranger_1.2.0.h5", "cellranger_1.2.0_mtx"),
                                     {"cellranger_3.0.0.h5", "cellranger_3.0.0_mtx"},
                                     {"anndata_0.5.0.h5ad", "pbmc68k_reduced.h5ad"}}) {
        EXPECT_TRUE(serialize_table(read_table(folder + file).table) ==
                    serialize_table(read_table(folder + twin).table))
            << file;
    }
    EXPECT_EQ(format_first_values(read_metadata_column(open_table(folder + "anndata_0.7.8.h5ad"), "obs_cat"), 2),
              "'h' 'A'");
    EXPECT_THAT(get_open_error(folder + "anndata_0.11.4.h5ad"), HasSubstr("has no X"));
}

}  // namespace
}  // namespace gclust::test

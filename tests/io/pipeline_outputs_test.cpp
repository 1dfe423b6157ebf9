// The output directories of single-cell and spatial pipelines.

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <map>

#include "io/archives.hpp"
#include "io/open_table.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

std::string get_pipeline_path(const std::string& name) { return get_case_path("pipelines/" + name); }

std::pair<std::size_t, std::size_t> get_table_shape(const std::string& path) {
    const TableView table = open_table(path).table;
    return {table.genes.size(), table.samples.size()};
}

std::string get_pipeline_error(const std::string& path) {
    return capture_error([&] { open_table(path); });
}

void copy_pipeline_entry(const std::string& source, const std::filesystem::path& destination) {
    std::filesystem::create_directories(destination.parent_path());
    std::filesystem::copy(get_pipeline_path(source), destination, std::filesystem::copy_options::recursive);
}

StoredEmbedding read_spatial_embedding(const OpenedTable& opened) {
    return read_embedding(opened.details, "spatial").value_or(StoredEmbedding());
}

TEST(PipelineOutputs, YieldOnlyTheFilteredCells) {
    for (const auto& [directory, cell_count] : {std::pair("alevin_fry", 30),
                                                {"alevin_fry/alevin/quants_mat.mtx", 30},
                                                {"cellranger_multi", 60},
                                                {"cellranger_multi/outs", 60},
                                                {"visium/outs", 64},
                                                {"visium_hd/outs/binned_outputs/square_008um", 16},
                                                {"parse", 200},
                                                {"cellbender", 60}}) {
        EXPECT_THAT(get_table_shape(get_pipeline_path(directory)), testing::Pair(12, cell_count)) << directory;
    }
}

TEST(PipelineOutputs, CellRangerMultiNamesItsSamples) {
    const OpenedTable opened = open_table(get_pipeline_path("cellranger_multi/outs"));
    EXPECT_THAT(opened.details.columns.at(0).read().levels, ElementsAre("ctrl", "treated"));
    EXPECT_THAT(opened.warnings, testing::IsEmpty());
}

TEST(PipelineOutputs, SeveralRunsAreJoined) {
    const Scratch scratch;
    for (const std::string run : {"a", "b"}) {
        copy_pipeline_entry("cellbender", scratch.get_path("bender/" + run));
        for (const std::string name : {"quants_mat.mtx", "quants_mat_rows.txt", "quants_mat_cols.txt"})
            copy_pipeline_entry("alevin_fry/alevin/" + name, scratch.get_path(fmt::format("geo/{}_{}", run, name)));
    }
    EXPECT_THAT(get_table_shape(scratch.get_path("bender")), testing::Pair(12, 120));
    EXPECT_THAT(open_table(scratch.get_path("geo")).details.columns.at(0).read().levels, ElementsAre("a", "b"));
}

TEST(PipelineOutputs, ASquareAlevinMatrixHasCellsInRows) {
    const Scratch scratch;
    scratch.write("quants_mat.mtx", "%%MatrixMarket matrix coordinate real general\n3 3 1\n1 2 5\n");
    scratch.write("quants_mat_rows.txt.gz", compress_bytes("AAA\nCCC\nGGG\n"));
    scratch.write("quants_mat_cols.txt", "a\nb\nc\n");
    EXPECT_EQ(serialize_table(read_table(scratch.get_path("")).table), "AAA,CCC,GGG|a:0,0,0|b:5,0,0|c:0,0,0");
}

TEST(PipelineOutputs, AlevinSplicingStatesAreSummed) {
    const Scratch scratch;
    scratch.write("quants_mat.mtx",
                  "%%MatrixMarket matrix coordinate real general\n3 6 4\n1 1 1\n1 3 10\n1 5 100\n3 4 7\n");
    scratch.write("quants_mat_rows.txt", "AAA\nCCC\nGGG\n");
    scratch.write("quants_mat_cols.txt", "a\nb\na-U\nb-U\na-A\nb-A\n");
    EXPECT_EQ(serialize_table(read_table(scratch.get_path("")).table), "AAA,CCC,GGG|a:111,0,0|b:0,0,7");
}

TEST(PipelineOutputs, ParseCellsAreReadOnceWithTheirMetadata) {
    const Scratch scratch;
    copy_pipeline_entry("parse", scratch.get_path("all-sample"));
    copy_pipeline_entry("parse", scratch.get_path("liver"));
    const OpenedTable opened = open_table(scratch.get_path(""));
    ASSERT_EQ(opened.table.samples.size(), 200U);
    EXPECT_EQ(opened.symbols.at(0), "Sym1");
    const Trait sample = opened.details.columns.at(0).read(), gene_count = opened.details.columns.at(2).read();
    EXPECT_EQ(sample.name, "sample");
    EXPECT_EQ(sample.levels.at(static_cast<std::size_t>(sample.values.at(0))), "liver");
    EXPECT_EQ(gene_count.values.at(0), 9);
}

TEST(PipelineOutputs, TheBarcodeColumnIsFoundByItsHeading) {
    const Scratch scratch;
    const std::string matrix =
        scratch.write("count_matrix.mtx", "%%MatrixMarket matrix coordinate real general\n4 2 0\n");
    scratch.write("all_genes.csv", "gene_id\na\nb\n");
    scratch.write("cell_metadata.csv", "species,bc_wells\nref,w\nref,x\nref,y\nref,z\n");
    EXPECT_THAT(open_table(matrix).table.samples, ElementsAre("w", "x", "y", "z"));
    scratch.write("cell_metadata.csv", "bc_wells\nw\nx\ny\nz\nTotal\n");
    EXPECT_THAT(get_pipeline_error(matrix), HasSubstr("cell_metadata.csv: has 6 lines, but the matrix declares 4"));
}

TEST(PipelineOutputs, AlternativeMatricesAreListed) {
    for (const char* directory : {"visium_hd", "visium_hd/outs", "visium_hd/outs/binned_outputs"}) {
        EXPECT_THAT(get_pipeline_error(get_pipeline_path(directory)),
                    testing::ContainsRegex("square_002um.*square_008um.*square_016um.*name one"));
    }
    const Scratch scratch;
    for (const std::string name : {"out_FPR_0.01_filtered.h5", "out_FPR_0.1_filtered.h5"})
        copy_pipeline_entry("cellbender/output_filtered.h5", scratch.get_path(name));
    EXPECT_THAT(get_pipeline_error(scratch.get_path("")), HasSubstr("name one of them"));
}

TEST(PipelineOutputs, ZarrIsRejectedWithItsConversion) {
    const Scratch scratch;
    copy_pipeline_entry("cells.zarr", scratch.get_path("study/cells.zarr"));
    const std::string zipped = scratch.write("cells.zip", create_archive({{"zarr.json", "{}"}, {"X/zarr.json", "{}"}}));
    for (const std::string& path : {get_pipeline_path("cells.zarr"), scratch.get_path("study"), zipped})
        EXPECT_THAT(get_pipeline_error(path), testing::ContainsRegex("is a Zarr store.*read_zarr.*write_h5ad"));
    copy_pipeline_entry("../hdf5/obs_types.h5ad", scratch.get_path("study/cells.h5ad"));
    EXPECT_EQ(get_pipeline_error(scratch.get_path("study")), "no error");
}

TEST(SpotPositions, AreMatchedByBarcode) {
    std::map<std::string, std::pair<float, float>> expected;
    std::string text = read_file(get_pipeline_path("visium/outs/spatial/tissue_positions.csv"));
    std::ranges::replace(text, ',', '\t');
    for (const Texts& row : split_tsv(text.substr(text.find('\n') + 1)))
        expected[row.at(0)] = {std::stof(row.at(5)), std::stof(row.at(4))};
    for (const std::string path : {"", "/filtered_feature_bc_matrix", "/raw_feature_bc_matrix.h5"}) {
        const OpenedTable opened = open_table(get_pipeline_path("visium/outs" + path));
        const StoredEmbedding positions = read_spatial_embedding(opened);
        ASSERT_EQ(positions.x.size(), opened.table.samples.size());
        for (std::size_t spot = 0; spot < positions.x.size(); ++spot)
            EXPECT_EQ(std::pair(positions.x[spot], positions.y[spot]), expected.at(opened.table.samples[spot]));
    }
}

TEST(SpotPositions, MayHaveNoHeaderAndASamplePrefix) {
    const Scratch scratch;
    const std::string matrix = scratch.get_path("GSM2_filtered_feature_bc_matrix.h5");
    copy_pipeline_entry("visium/outs/filtered_feature_bc_matrix.h5", matrix);
    const std::string barcode = open_table(matrix).table.samples.at(1);
    scratch.write("GSM1_tissue_positions_list.csv", barcode + ",1,0,0,1,2\n");
    EXPECT_THAT(open_table(matrix).details.embeddings, testing::IsEmpty());

    scratch.write("GSM2_tissue_positions_list.csv.gz", compress_bytes(barcode + ",1,0,0,30,40.5\n"));
    const OpenedTable opened = open_table(matrix);
    const StoredEmbedding positions = read_spatial_embedding(opened);
    EXPECT_THAT(std::pair(positions.x.at(1), positions.y.at(1)), testing::Pair(40.5, 30));
    EXPECT_TRUE(std::isnan(positions.x.at(0)));
    EXPECT_THAT(opened.warnings, testing::Contains(HasSubstr("no position for 63 spots")));

    scratch.write("GSM2_tissue_positions_list.csv.gz",
                  "pxl_col_in_fullres,barcode,pxl_row_in_fullres\n7," + barcode + ",9\n");
    EXPECT_EQ(read_spatial_embedding(open_table(matrix)).x.at(1), 7);
    scratch.write("GSM2_tissue_positions_list.csv.gz", barcode + ";1;0;0;1.000;3.000\n");
    EXPECT_THAT(open_table(matrix).warnings, testing::Contains(HasSubstr("is '3.000'")));
    scratch.write("GSM2_tissue_positions_list.csv.gz", "other,1,0,0,30,40\n");
    EXPECT_THAT(open_table(matrix).warnings, testing::Contains(HasSubstr("none of the barcodes")));
}

TEST(SpotPositions, CountAmongTheFilesOfTheInput) {
    EXPECT_THAT(list_table_files(get_pipeline_path("visium")),
                ElementsAre(testing::EndsWith(".h5"), testing::EndsWith("tissue_positions.csv")));
}

TEST(SpotPositions, OfVisiumHdComeFromTheBarcodes) {
    const OpenedTable opened = open_table(get_pipeline_path("visium_hd/outs/binned_outputs/square_008um"));
    ASSERT_EQ(opened.table.samples.at(6), "s_008um_00001_00002-1");
    const StoredEmbedding positions = read_spatial_embedding(opened);
    EXPECT_THAT(std::pair(positions.x.at(6), positions.y.at(6)), testing::Pair(16, 8));
}

TEST(SpotPositions, OfJoinedSectionsAreNotTheDefaultMap) {
    const Scratch scratch;
    for (const char* section : {"a", "b"}) copy_pipeline_entry("visium", scratch.get_path(section));
    const OpenedTable joined = open_table(scratch.get_path(""));
    const StoredEmbedding positions = read_spatial_embedding(joined);
    ASSERT_EQ(positions.x.size(), 128U);
    EXPECT_EQ(positions.x[70], read_spatial_embedding(open_table(scratch.get_path("b"))).x.at(6));
    EXPECT_FALSE(read_embedding(joined.details));
}

}  // namespace
}  // namespace gclust::test

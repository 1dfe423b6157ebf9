#include <gmock/gmock.h>

#include <algorithm>
#include <functional>

#include "io/join_samples.hpp"
#include "io/open_table.hpp"
#include "io/reading.hpp"
#include "io/write_cells.hpp"

namespace gclust::test {
namespace {

Trait read_obs_column(const SampleDetails& details, const std::string& name) {
    return build_embedded_sheet(details.columns, {.traits = {name}}).traits.at(0);
}

std::string save_anndata(const std::string& path, const TableView& table, const SampleDetails& details,
                         std::int64_t max_int32_entries = 1'000'000) {
    Output output(path);
    write_anndata(output, table, details, {}, {}, max_int32_entries);
    output.commit();
    return path;
}

TEST(WriteAnnData, ObsKeepsItsTypes) {
    const Scratch scratch;
    const std::string input = get_case_path("hdf5/obs_types.h5ad");
    ASSERT_EQ(scratch.run("gclust prepare " + input + " -o out.h5ad").status, 0);
    ASSERT_EQ(scratch.run("gclust prepare out.h5ad " + input + " -o joined.h5ad").status, 0);
    for (const std::string& path : {input, scratch.get_path("out.h5ad"), scratch.get_path("joined.h5ad")}) {
        const SampleDetails details = open_table(path).details;
        EXPECT_EQ(read_obs_column(details, "is_doublet").type, TraitType::boolean);
        const Trait dose = read_obs_column(details, "dose"), region = read_obs_column(details, "region");
        EXPECT_EQ(dose.type, TraitType::ordered);
        EXPECT_THAT(dose.levels, ElementsAre("low", "medium", "high"));
        EXPECT_EQ(region.type, TraitType::categorical);
        EXPECT_THAT(region.levels, testing::Contains("NA"));
        EXPECT_THAT(region.values, testing::Each(testing::Not(testing::IsNan())));
    }
    const SampleSheet sheet =
        build_embedded_sheet(open_table(input).details.columns, {.traits = {"region"}, .missing = {"NA"}});
    EXPECT_THAT(sheet.traits.at(0).levels, testing::Not(testing::Contains("NA")));
}

TEST(WriteAnnData, JoinedCategoriesKeepTheirOrder) {
    const Scratch scratch;
    const std::string input = get_case_path("hdf5/obs_types.h5ad");
    ASSERT_EQ(scratch.run("gclust prepare " + input + " --where dose=high -o high.h5ad").status, 0);
    const Trait dose = read_obs_column(open_tables({scratch.get_path("high.h5ad"), input}).at(0).details, "dose");
    EXPECT_EQ(dose.type, TraitType::ordered);
    EXPECT_THAT(dose.levels, ElementsAre("low", "medium", "high"));
    EXPECT_EQ(dose.values.at(0), 2);
}

TEST(WriteAnnData, NullableColumnsAndEmbeddingsRoundTrip) {
    const Scratch scratch;
    const OpenedTable original = open_table(get_case_path("hdf5/cells.h5ad"));
    const SampleDetails copy =
        open_table(save_anndata(scratch.get_path("copy"), original.table, original.details)).details;
    ASSERT_EQ(copy.columns.size(), original.details.columns.size());
    for (std::size_t i = 0; i < copy.columns.size(); ++i) {
        const Trait expected = original.details.columns[i].read(), actual = copy.columns[i].read();
        EXPECT_EQ(actual.levels, expected.levels);
        EXPECT_THAT(actual.values, testing::Pointwise(testing::NanSensitiveDoubleEq(), expected.values));
        // Plain strings are written as categories, as anndata writes them.
        if (expected.type != TraitType::inferred) {
            EXPECT_EQ(actual.type, expected.type) << expected.name;
        }
    }
    ASSERT_GT(copy.embeddings.size(), 1U);
    for (std::size_t i = 0; i < copy.embeddings.size(); ++i) {
        EXPECT_EQ(copy.embeddings[i].key, original.details.embeddings.at(i).key);
        EXPECT_TRUE(std::ranges::equal(copy.embeddings[i].read(100).values(),
                                       original.details.embeddings[i].read(100).values()));
    }
}

TEST(WriteAnnData, WideIndicesHoldTheSameMatrix) {
    const Scratch scratch;
    const std::string input = get_case_path("hdf5/cells.h5ad");
    const TableView table = open_table(input).table;
    const std::string narrow = save_anndata(scratch.get_path("narrow"), table, {});
    const std::string wide = save_anndata(scratch.get_path("wide"), table, {}, 100);
    EXPECT_NE(read_file(narrow), read_file(wide));
    for (const std::string& path : {narrow, wide})
        EXPECT_TRUE(serialize_table(read_table(path).table) == serialize_table(read_table(input).table));
}

TEST(ReadAnnData, AFileWrittenByRelease020Opens) {
    const OpenedTable opened = open_table(get_case_path("hdf5/written_by_0.2.0.h5ad"));
    EXPECT_EQ(opened.table.samples.size(), 60U);
    EXPECT_EQ(opened.symbols.size(), 12U);
    EXPECT_EQ(read_obs_column(opened.details, "donor").values.size(), 60U);
    EXPECT_EQ(read_embedding(opened.details).value_or(StoredEmbedding()).name, "UMAP");
    EXPECT_EQ(std::ranges::fold_left(read_table(get_case_path("hdf5/written_by_0.2.0.h5ad")).table.values.values(), 0.0,
                                     std::plus()),
              1288);
}

TEST(ReadAnnData, DuplicateEntriesAreSummed) {
    EXPECT_EQ(read_table(get_case_path("hdf5/duplicates.h5ad")).table.values(0, 0), 5);
}

TEST(ReadAnnData, MuDataYieldsItsRna) {
    const OpenedTable opened = open_table(get_case_path("hdf5/mudata.h5mu"));
    EXPECT_EQ(opened.table.genes.size(), 12U);
    EXPECT_THAT(opened.notes, testing::Contains(HasSubstr("modality rna")));
}

TEST(ReadAnnData, AnEmbeddingIsFoundByAnySpellingOfItsKey) {
    const SampleDetails details = open_table(get_case_path("hdf5/cells.h5ad")).details;
    for (const char* name : {"X_umap", "umap", "UMAP"})
        EXPECT_EQ(read_embedding(details, name).value_or(StoredEmbedding()).y.at(599), -599);
    EXPECT_EQ(read_embedding(details, "pca").value_or(StoredEmbedding()).name, "PCA");
    EXPECT_THAT(capture_error([&] { read_embedding(details, "phate"); }), HasSubstr("X_umap"));
}

}  // namespace
}  // namespace gclust::test

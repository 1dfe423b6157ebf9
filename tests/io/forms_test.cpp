// What reading each file in tests/forms must give.

#include <map>
#include <set>

#include "io/reading.hpp"

namespace gclust::test {
namespace {

/// Reads clean TSV without the reader.
Table read_reference_table(const std::string& name) {
    const auto rows = split_tsv(read_file(get_form_path(name)));
    Table table{{}, {rows[0].begin() + 1, rows[0].end()}, Matrix(rows.size() - 1, rows[0].size() - 1)};
    for (std::size_t row = 1; row < rows.size(); ++row) {
        table.genes.push_back(rows[row][0]);
        for (std::size_t column = 1; column < rows[row].size(); ++column) {
            const std::string& cell = rows[row][column];
            table.values(row - 1, column - 1) = cell == "NA" || cell.empty() ? missing : std::stod(cell);
        }
    }
    return table;
}

Texts list_files(const std::string& folder) {
    Texts names;
    for (const auto& entry : std::filesystem::directory_iterator(get_form_path(folder)))
        names.push_back(entry.path().filename());
    return names;
}

TEST(Forms, EveryFormReadsAsItsReference) {
    for (const auto& [folder, reference, count] : {std::tuple{"same/", "clean.tsv", 27U},
                                                   {"same_missing/", "missing.tsv", 15U},
                                                   {"same_counts/", "counts.tsv", 8U}}) {
        const std::string expected = serialize_table(read_reference_table(reference));
        EXPECT_EQ(serialize_table(read_table(get_form_path(reference)).table), expected);
        EXPECT_EQ(list_files(folder).size(), count);
        for (const std::string& name : list_files(folder)) {
            const LoadedTable loaded = read_table(get_form_path(folder + name));
            EXPECT_EQ(serialize_table(loaded.table), expected) << name;
            EXPECT_THAT(loaded.warnings, testing::Each(testing::StartsWith("set aside"))) << name;
            EXPECT_EQ(loaded.warnings.empty(), loaded.set_aside_rows.empty() && loaded.set_aside_columns.empty())
                << name;
        }
    }
}

TEST(Forms, WhatIsSetAsideIsReported) {
    const std::map<std::string, Texts> reports{
        {"same/r_row_numbers.csv", {"ids from gene", "column 1"}},
        {"same/excel_title.csv", {"1 line of titles"}},
        {"same/excel_title.xlsx", {"sheet 'expression'", "notes", "1 line of titles"}},
        {"same/geo_series_matrix.txt", {"10 lines"}},
        {"same/gct_1_2.gct", {"Description"}},
        {"same/gct_1_3.gct", {"group (line 4), dose (line 5)", "symbol, gene_number"}},
        {"same/eisen.pcl", {"EWEIGHT", "NAME, GWEIGHT"}},
        {"same/eisen.cdt", {"AID", "EWEIGHT", "GID, NAME, GWEIGHT", "ids from UNIQID"}},
        {"same/comment_lines.tsv", {"2 lines"}},
        {"same/annotation_columns.tsv", {"symbol", "description"}},
        {"same/label_row.csv", {"Label (line 2)"}},
        {"same_counts/featurecounts.txt", {"1 line", "Chr, Start, End, Strand, Length"}},
        {"same_counts/featurecounts_numeric_chr.txt", {"Chr, Start, End, Strand, Length"}},
        {"same_counts/htseq_merged.tsv", {"5 rows", "__no_feature"}},
        {"same_counts/htseq_r_merge.csv", {"5 rows", "__ambiguous"}},
        {"same_counts/star_merged.tsv", {"4 rows", "N_unmapped"}},
        {"same_counts/salmon.merged.gene_counts.tsv", {"gene_name"}},
        {"edge/numeric_annotation.csv", {"row m/z, row retention time"}},
        {"edge/duplicate_ids.tsv", {"warnings: 1 repeated gene id", "Xmmp7~2"}},
        {"edge/duplicate_samples.tsv", {"warnings: 2 repeated sample names"}},
        {"edge/empty_id.tsv", {"warnings: 1 empty gene id kept as 'unnamed'", "line 8"}},
    };
    for (const auto& [name, parts] : reports) {
        for (const std::string& part : parts)
            EXPECT_THAT(join_load_messages(read_table(get_form_path(name))), HasSubstr(part)) << name;
    }
}

TEST(Forms, RefusalsNameTheFileAndTheCause) {
    const std::map<std::string, Texts> causes{
        {"ragged_short.tsv", {"line 12: 14 fields, not 15"}},
        {"ragged_long.tsv", {"line 21: 16 fields, not 15"}},
        {"word.tsv", {"line 9,", "ctrl_t5", "'failed'"}},
        {"word_first_sample.tsv", {"line 2,", "ctrl_t1"}},
        {"below_limit.csv", {"line 7,", "‹missing› '<LOD'"}},
        {"excel_error.csv", {"line 14,", "#DIV/0!"}},
        {"inf.tsv", {"line 5,", "ctrl_t2", "infinite"}},
        {"minus_inf.csv", {"line 31,", "salt_t7", "infinite"}},
        {"truncated.tsv.gz", {"gzip data is cut short"}},
        {"geo_truncated.txt", {"no !series_matrix_table_end"}},
        {"geo_no_table.txt", {"no values", "supplementary files"}},
        {"gct_wrong_rows.gct", {"declares 36 rows", "contains 32 rows"}},
        {"empty.tsv", {"is empty"}},
        {"header_only.tsv", {"no data rows"}},
        {"one_gene.tsv", {"at least 2 genes"}},
        {"two_samples.tsv", {"at least 3 samples"}},
        {"no_header.tsv", {"line 1 looks like data", "‹no-header›"}},
        {"thousands.txt", {"a decimal mark or a thousands separator", "‹decimal›"}},
        {"comma_twice.csv", {"line 2: 29 fields, not 15"}},
        {"open_quote.csv", {"line 11: a quote is never closed"}},
        {"long_format.tsv", {"long layout", "‹long› GENE,SAMPLE,VALUE"}},
        {"web_page.tsv.gz", {"is an HTML page"}},
        {"tenx_no_features", {"features.tsv.gz is absent"}},
    };
    ASSERT_EQ(list_files("refuse").size(), causes.size());
    for (const auto& [name, parts] : causes) {
        const std::string path = get_form_path("refuse/" + name);
        const std::string message = capture_error([&] { read_table(path); });
        EXPECT_THAT(message, testing::StartsWith(path + ": "));
        for (const std::string& part : parts) EXPECT_THAT(message, HasSubstr(part));
    }
}

TEST(Forms, TheRemediesThatRefusalsNameWork) {
    const Table counts = read_reference_table("counts.tsv");
    EXPECT_EQ(serialize_table(read_table(get_form_path("refuse/thousands.txt"), {.decimal = '.'}).table),
              serialize_table(counts));
    EXPECT_EQ(read_table(get_form_path("refuse/thousands.txt"), {.decimal = ','}).table.values(1, 4), 1.652);
    Table unnamed = read_table(get_form_path("refuse/no_header.tsv"), {.no_header = true}).table;
    EXPECT_EQ(unnamed.samples[0], "column2");
    unnamed.samples = counts.samples;
    EXPECT_EQ(serialize_table(unnamed), serialize_table(counts));
    EXPECT_EQ(read_table(get_form_path("refuse/no_header.tsv"), {.header_line = 1}).table.samples[0], "403");
    EXPECT_TRUE(
        std::isnan(read_table(get_form_path("refuse/below_limit.csv"), {.missing = {"<LOD"}}).table.values(5, 2)));
    EXPECT_EQ(read_table(get_form_path("refuse/two_samples.tsv"), {.min_samples = 2}).table.samples.size(), 2U);
    EXPECT_EQ(read_table(get_form_path("refuse/one_gene.tsv"), {.min_genes = 1}).table.genes.size(), 1U);
}

TEST(Forms, AwkwardTsvLosesNothing) {
    const std::set<std::string> renamed{"duplicate_ids.tsv", "duplicate_samples.tsv", "empty_id.tsv"};
    std::size_t checked = 0;
    for (const std::string& name : list_files("edge")) {
        if (!name.ends_with(".tsv")) continue;
        const Table table = read_table(get_form_path("edge/" + name)).table;
        if (name == "salmon_fractional.tsv") continue;
        Table expected = read_reference_table("edge/" + name);
        if (renamed.contains(name)) {
            EXPECT_EQ(std::set(table.genes.begin(), table.genes.end()).size(), 36U);
            EXPECT_EQ(std::set(table.samples.begin(), table.samples.end()).size(), 14U);
            expected.genes = table.genes;
            expected.samples = table.samples;
        }
        EXPECT_EQ(serialize_table(table), serialize_table(expected)) << name;
        ++checked;
    }
    EXPECT_EQ(checked, 17U);
}

TEST(Forms, OtherAwkwardFilesLoseNothing) {
    const std::string clean = serialize_table(read_reference_table("clean.tsv"));
    EXPECT_EQ(serialize_table(read_table(get_form_path("edge/awkward_ids.csv")).table),
              serialize_table(read_reference_table("edge/awkward_ids.tsv")));
    EXPECT_EQ(serialize_table(read_table(get_form_path("edge/numeric_annotation.csv")).table), clean);
    EXPECT_EQ(serialize_table(read_table(get_form_path("edge/samples_in_rows.csv"), {.transpose = true}).table), clean);
    EXPECT_THAT(capture_error([] { read_table(get_form_path("edge/samples_in_rows.csv")); }),
                testing::ContainsRegex("14 genes.*36 samples.*‹transpose›"));
    EXPECT_EQ(read_table(get_form_path("edge/samples_in_rows.csv"), {.genes_in_rows = true}).table.genes.size(), 14U);

    const std::string accents = get_form_path("edge/windows_1252.csv");
    EXPECT_EQ(read_table(accents, {.encoding = "windows-1252"}).table.genes[0], "protéine_1");
    EXPECT_THAT(capture_error([&] { read_table(accents); }), testing::ContainsRegex("line 2: .*‹encoding›"));

    Table counts = read_reference_table("counts.tsv");
    for (std::string& sample : counts.samples) sample = fmt::format("bam/{}.sorted.bam", sample);
    EXPECT_EQ(serialize_table(read_table(get_form_path("edge/featurecounts_bam.txt")).table), serialize_table(counts));

    const Table salmon = read_table(get_form_path("edge/salmon_fractional.tsv")).table;
    const Texts cells = get_tsv_column(read_file(get_form_path("edge/salmon_fractional.tsv")), "ctrl_t1");
    ASSERT_EQ(salmon.samples.size(), 14U);
    for (std::size_t gene = 0; gene < 36; ++gene) EXPECT_EQ(salmon.values(gene, 0), std::stod(cells.at(gene)));
}

}  // namespace
}  // namespace gclust::test

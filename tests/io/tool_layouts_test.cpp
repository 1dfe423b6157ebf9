// Tables in the layouts of particular tools, and long tables.

#include <algorithm>
#include <random>

#include "io/join_sample_files.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

using testing::AllOf;
using testing::Not;
using testing::SizeIs;

LoadedTable read_tool_case(const std::string& name, const ReadOptions& options = {}) {
    return read_table(get_case_path("tools/" + name), options);
}

TEST(FragPipe, ReadsOneIntensityPerSampleWithoutContaminants) {
    const LoadedTable loaded = read_tool_case("combined_protein.tsv");
    EXPECT_THAT(loaded.table.samples, AllOf(SizeIs(6), testing::Contains("drug_3 Intensity")));
    EXPECT_THAT(loaded.table.genes, SizeIs(20));
    EXPECT_THAT(loaded.set_aside_rows, ElementsAre("X90000", "X90001"));
}

TEST(FragPipe, ReadsEachReport) {
    const std::string protein = "Protein,Protein ID,Entry Name,Protein Probability,";
    EXPECT_EQ(parse_and_serialize(protein +
                                  "a Intensity,a MaxLFQ Intensity,a MaxLFQ Unique Intensity,a MaxLFQ Total Intensity\n"
                                  "sp|P1,P1,A,1,5,6,7,8\nrev_sp|P2,P2,B,1,5,6,7,8\n"),
              "a MaxLFQ Intensity|P1:6");
    EXPECT_EQ(parse_and_serialize(protein + "a.Intensity,b.Intensity,a.Unique.Intensity\nsp|P1,P1,A,1,5,0,7\n"),
              "a.Intensity,b.Intensity|P1:5,nan");
    EXPECT_EQ(parse_and_serialize(
                  protein + "Combined Spectral Count,a Spectral Count,a Unique Spectral Count\nsp|P1,P1,A,1,5,0,7\n"),
              "a Spectral Count|P1:0");
    EXPECT_EQ(parse_and_serialize(
                  "Peptide Sequence,Start,End,Peptide Length,Charges,Protein,Protein ID,a Spectral Count,a Intensity\n"
                  "AAK,1,3,3,2,sp|P1,P1,4,50\nCCK,1,3,3,2,contam_sp|P2,P2,4,60\n"),
              "a Intensity|AAK:50");
    EXPECT_EQ(parse_and_serialize("Index,Protein ID,Best Localization Probability,a Localization Probability,a "
                                  "Intensity\nP1_S5,P1,0.9,0.8,50\n"),
              "a Intensity|P1_S5:50");
    EXPECT_THAT(get_load_error(protein + "Total Intensity,Unique Intensity,Razor Intensity\nsp|P1,P1,A,1,5,6,7\n"),
                HasSubstr("one sample's file"));
}

TEST(TmtIntegrator, ReadsOnlyTheChannels) {
    EXPECT_THAT(read_tool_case("abundance_gene_MD.tsv").table.samples,
                ElementsAre("ctrl_1", "ctrl_2", "ctrl_3", "drug_1", "drug_2", "drug_3"));
    const LoadedTable sites = load_text(
        "Index,Gene,Start,End,MaxPepProb,Spectrum Number,Mapped Genes,ReferenceIntensity,a,b,RefInt_pool\n"
        "P1_S5,TP53,1,9,0.99,3,,20.5,0,-0.5,20.1\ncontam_P2_S1,ALB,1,9,0.99,3,,20.5,1,2,20.1\n");
    EXPECT_EQ(serialize_table(sites.table), "a,b|P1_S5:0,-0.5");
    EXPECT_THAT(sites.symbols, ElementsAre("TP53"));
}

TEST(StringTie, SumsTheRowsOfAGene) {
    Texts paths;
    for (const int sample : {1, 2, 3, 4}) paths.push_back(get_case_path(fmt::format("tools/s{}.tab", sample)));
    const LoadedTable joined = join_sample_files(paths);
    ASSERT_THAT(joined.table.genes, SizeIs(6));
    EXPECT_THAT(serialize_table(joined.table), HasSubstr("|GENE0003:101,112,123,134|"));
    EXPECT_EQ(joined.symbols.at(2), "Sym3");
}

TEST(MetaPhlAn, KeepsTheLowestRank) {
    EXPECT_THAT(read_tool_case("metaphlan_merged.tsv").table.genes,
                AllOf(SizeIs(48), testing::Each(HasSubstr("|t__"))));
    EXPECT_EQ(parse_and_serialize("#mpa_v30\nclade_name\tNCBI_tax_id\ta\nUNKNOWN\t-1\t9\nk__A\t2\t91\nk__A|s__B\t2|"
                                  "7\t60\nk__A|s__B2\t2|8\t31\n"),
              "a|k__A|s__B:60|k__A|s__B2:31");
    EXPECT_EQ(parse_and_serialize("sample,k__A,k__A|s__B,k__A|s__C\na,3.5,1.5,2\n", {.transpose = true}),
              "a|k__A|s__B:1.5|k__A|s__C:2");
    // QIIME's lineages name disjoint groups of reads.
    EXPECT_EQ(parse_and_serialize("id\ta\nk__A\t1\nk__A;p__B\t2\n"), "a|k__A:1|k__A;p__B:2");
}

TEST(MetaPhlAn, JoinsProfilesWithZeroForAnAbsentTaxon) {
    const Scratch scratch;
    const std::string header =
        "#mpa_vJun23\n#SampleID\tMetaphlan_Analysis\n#clade_name\tNCBI_tax_id\trelative_abundance\tadditional_"
        "species\nk__A\t2\t100.0\t\n";
    const Texts paths{scratch.write("a.txt", header + "k__A|s__B\t2|7\t60.5\t\nk__A|s__C\t2|8\t39.5\tk__A|s__D\n"),
                      scratch.write("b.txt", header + "k__A|s__C\t2|8\t100.0\t\n")};
    EXPECT_EQ(serialize_table(join_sample_files(paths).table), "a,b|k__A|s__B:60.5,0|k__A|s__C:39.5,100");
}

TEST(Olink, ReadsTheWideFormatWithOrWithoutTranspose) {
    for (const bool transpose : {false, true}) {
        const Table table = read_tool_case("olink_wide.csv", {.transpose = transpose}).table;
        EXPECT_THAT(table.genes, SizeIs(12));
        EXPECT_THAT(table.samples, SizeIs(10));
        EXPECT_THAT(serialize_table(table), HasSubstr("S10|PR1:8.0584,8.02593,"));
    }
    EXPECT_EQ(parse_and_serialize(
                  "Study;;;;;\nQuantified data;;;;;\nPanel;T48;T48;T48;T48;T48\n"
                  "Assay;IL6;TNF;Inc Ctrl;Plate ID;QC Deviation from median\nUniprot ID;P1;P2;;;Inc Ctrl\n"
                  "OlinkID;OID1;OID2;;;\nUnit;pg/mL;pg/mL;;;\n;;;;;\n101;1,5;2,5;9;1;0,1\n102;3,5;;9;1;0,2\n;;;;;\n"
                  "Assay warning;Pass;Pass;;1;\nLowest quantifiable level;1;1;;1;\nPlate LOD;1;1;;1;\nLLOQ;1;1;;;\n"
                  "ULOQ;9;9;;;\nMissing Data freq.;0%;50%;;;\nNormalization;IPC;IPC;;;\n"),
              "101,102|IL6:1.5,3.5|TNF:2.5,nan");
}

TEST(SomaScan, ReadsTheProteinsOfTheStudySamples) {
    const LoadedTable loaded = read_tool_case("somascan.adat");
    EXPECT_THAT(loaded.table.genes, SizeIs(12));
    EXPECT_THAT(loaded.table.samples, SizeIs(10));
    EXPECT_THAT(serialize_table(loaded.table), HasSubstr("S10|90001-1:2253.1,2321.3,"));
    const std::string header =
        "^HEADER\n!Version\t1.2\n^TABLE_BEGIN\n\t\tSeqId\t1-1\t2-2\t3-3\n\t\tEntrezGeneSymbol\tA "
        "B\t\tC\n\t\tType\tProtein\tSpuriomer\tProtein\n";
    const LoadedTable controlled = load_text(
        header +
        "SampleType\tSampleId\t\t\t\t\nSample\t7\t\t1\t2\t3\nBuffer\t8\t\t4\t5\t6\nCalibrator\t9\t\t4\t5\t6\n");
    EXPECT_EQ(serialize_table(controlled.table), "7|1-1:1|3-3:3");
    EXPECT_THAT(controlled.symbols, ElementsAre("A;B", "C"));
    EXPECT_THAT(get_load_error(header), HasSubstr("ADAT"));
}

ReadOptions make_long_options(const Texts& columns = {"gene", "sample", "value"}) { return {.long_columns = columns}; }

TEST(LongTable, EqualsTheWideTableInAnyRowOrder) {
    const Table wide = read_table(get_form_path("missing.tsv")).table;
    Texts lines;
    for (Index gene = 0; gene < wide.genes.size(); ++gene) {
        for (Index sample = 0; sample < wide.samples.size(); ++sample) {
            if (!std::isnan(wide.values(gene, sample)) || gene % 2 == 0)
                lines.push_back(
                    fmt::format("{},{},ok,{}", wide.values(gene, sample), wide.samples[sample], wide.genes[gene]));
        }
    }
    std::ranges::shuffle(lines, std::mt19937(1));
    const auto sort_table = [](const Table& table) {
        return serialize_table(
            select_samples(select_genes(table, order_by_name(table.genes)), order_by_name(table.samples)));
    };
    const std::string text = fmt::format("value,sample,qc,gene\n{}\n", fmt::join(lines, "\n"));
    for (const Texts& columns : {Texts{"gene", "sample", "value"}, Texts{"4", "2", "1"}})
        EXPECT_EQ(sort_table(load_text(text, make_long_options(columns)).table), sort_table(wide));
}

TEST(LongTable, AcceptsEqualRepeatsAndRejectsConflicts) {
    const std::string text = "gene,sample,value\na,s,1\na,s,1\na,s,NA\n,s,7\nb,t,2\nb,pool,3\nb,pool,4\n";
    EXPECT_THAT(get_load_error(text, make_long_options()),
                HasSubstr("lines 7 and 8 have different values for gene 'b'"));
    ReadOptions options = make_long_options();
    options.skip_columns = {"pool"};
    const LoadedTable loaded = load_text(text, options);
    EXPECT_EQ(serialize_table(loaded.table), "s,t|a:1,nan|b:nan,2");
    EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("line 5")));
}

TEST(LongTable, NamesTheCauseOfAnError) {
    const std::string text = "gene,sample,value\na,s,1\nb,s,2\nc,s,low\n";
    EXPECT_THAT(get_load_error(text, make_long_options()), HasSubstr("line 4, column 3 (value): 'low'"));
    EXPECT_THAT(get_load_error(text, make_long_options({"gene", "value", "sample"})), HasSubstr("is not numeric"));
    EXPECT_THAT(get_load_error(text, make_long_options({"gene", "sample", "NPX"})), HasSubstr("no column 'NPX'"));
    EXPECT_THROW(load_text(text, make_long_options({"gene", "sample"})), UsageError);
    EXPECT_THROW(load_text(text, make_long_options({"gene", "1", "value"})), UsageError);
}

TEST(LongTable, IsRejectedWithoutTheOptionWhateverItsOtherColumns) {
    std::string text = "SampleID,SampleType,OlinkID,Assay,MissingFreq,LOD,Count,NPX\n";
    for (int row = 0; row < 20; ++row)
        text += fmt::format("s{0},{2},OID{1},PR{1},0.{1},1.{1},9{1},{0}.{1}\n", row / 4, row % 4,
                            row < 16 ? "SAMPLE" : "PLATE_CONTROL");
    EXPECT_THAT(get_load_error(text), AllOf(HasSubstr("‹long›"), HasSubstr("NPX")));
    const LoadedTable loaded = load_text(text, make_long_options({"OlinkID", "SampleID", "NPX"}));
    EXPECT_THAT(loaded.table.samples, ElementsAre("s0", "s1", "s2", "s3"));
    EXPECT_THAT(loaded.symbols, ElementsAre("PR0", "PR1", "PR2", "PR3"));
}

TEST(IdColumn, IsNeverEmptyOrMostlyConstant) {
    const Table table = read_table(get_case_path("open/empty_ids.csv")).table;
    EXPECT_EQ(table.genes[0], "m1_14");
    EXPECT_THAT(table.samples, SizeIs(20));
    const auto make_table = [](const std::string& flag) {
        return fmt::format("Tags,Compound,a,b,c\nx,c1,1,2,3\n{0},c2,1,2,3\n{0},c3,1,2,3\n{0},c4,1,2,3\n", flag);
    };
    for (const char* flag : {"", "False"}) {
        EXPECT_THAT(get_load_error(make_table(flag)), HasSubstr("‹id-column›")) << flag;
        EXPECT_THAT(load_text(make_table(flag), {.id_column = "Compound"}).table.genes, SizeIs(4));
    }
    // Several peptides of each protein are neither that nor a long table.
    EXPECT_EQ(get_load_error(
                  "protein,peptide,a,b,c\nP1,A,1,2,3\nP1,B,1,2,3\nP2,C,1,2,3\nP2,D,1,2,3\nP3,E,1,2,3\nP3,F,1,2,3\n"),
              "no error");
}

TEST(Advice, LeadsToTheRightTable) {
    const std::string path = get_case_path("open/design_first.csv");
    EXPECT_THAT(capture_error([&] { read_table(path); }),
                AllOf(HasSubstr("‹transpose›"), Not(HasSubstr("‹skip-columns›"))));
    EXPECT_THAT(capture_error([&] { read_table(path, {.transpose = true}); }),
                HasSubstr("‹skip-columns› 'DAF,Repl_no'"));
    EXPECT_THAT(read_table(path, {.transpose = true, .skip_columns = {"DAF", "Repl_no"}}).table.genes, SizeIs(30));

    EXPECT_THAT(get_load_error("gene,a_count,b_count,a_normalized_count,b_normalized_count\ng1,1,2,0.5,0.7\n"),
                HasSubstr("'*normalized*'"));
    EXPECT_THAT(get_load_error("gene,a,b,c\ng1,1,2,3\ng2,1,2,3\ngene,a,b,c\ng3,1,2,3\n"),
                AllOf(HasSubstr("line 4"), Not(HasSubstr("‹missing›"))));
}

TEST(Advice, NamesTransposeForATallTableWithTextDesignColumns) {
    std::mt19937_64 random(1);
    std::string text = "plant,Treatment,alanine,serine,valine,leucine,proline\n";
    for (int row = 0; row < 30; ++row) {
        text += fmt::format("p{},{}", row, row % 2 == 0 ? "dry" : "wet");
        for (int column = 0; column < 5; ++column)
            text += fmt::format(",{}", std::normal_distribution<>(10 + column, 0.5)(random));
        text += '\n';
    }
    EXPECT_THAT(get_load_error(text), HasSubstr("samples in rows"));
}

TEST(Symbols, ArePreferredToEnsemblIds) {
    EXPECT_THAT(load_text("probe,gene,name,a\np1,ENSG00000000001,TP53,1\np2,ENSG00000000002.4,MYC,2\n").symbols,
                ElementsAre("TP53", "MYC"));
    EXPECT_THAT(load_text("Entry,Gene Names,a\nP1,TP53 P53,1\nP2,H4C1 H4/A; H4C2 H4/I,2\n").symbols,
                ElementsAre("TP53", "H4C1;H4C2"));
    EXPECT_THAT(load_text("Entry,Gene Names,a\nP1,Tumor protein p53,1\nP2,protein kinase 1,2\n").symbols,
                testing::IsEmpty());
}

}  // namespace
}  // namespace gclust::test

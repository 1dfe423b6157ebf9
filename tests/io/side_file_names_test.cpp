// Labels, symbols and set columns in side files, as other tools write them.

#include "io/join_samples.hpp"
#include "io/module_table.hpp"
#include "io/read_gene_names.hpp"
#include "io/read_gene_sets.hpp"
#include "io/reading.hpp"

namespace gclust::test {
namespace {

LoadedModules load_module_text(const std::string& text) { return read_module_table(Scratch().write("modules", text)); }

/// As in "x: a b; y: c; ".
std::string serialize_set_file(const std::string& text, const std::string& set_column = "",
                               const Texts& genes = {"a", "b", "c"}) {
    std::string result;
    for (const GeneSet& set : read_gene_sets(Scratch().write("sets", text), genes, {.set_column = set_column}).sets)
        result += fmt::format("{}: {}; ", set.name, fmt::join(set.members, " "));
    return result;
}

Texts read_symbols_of_two_ids(const std::string& text) {
    const Texts ids{"p1", "p2"};
    return look_up_symbols(read_gene_names(Scratch().write("names", text), ids), ids);
}

TEST(ModuleLabels, OtherToolsMarkNoModule) {
    for (const std::string label : {"-1", "-1.0", "Not.Correlated", "Unassigned", "MEgrey", "ME0", "-"})
        EXPECT_THAT(load_module_text("genes,modules\na,1\nb," + label + "\nc,2\n").partition.module,
                    ElementsAre(1, 0, 2))
            << label;
}

TEST(ModuleLabels, ZeroIsAModuleBesideMinusOne) {
    const LoadedModules modules = load_module_text("gene,cluster\na,0\nb,-1\nc,1\n");
    EXPECT_THAT(modules.partition.module, ElementsAre(1, 0, 2));
    EXPECT_THAT(modules.module_names, ElementsAre("-1", "0", "1"));
}

TEST(ModuleLabels, AWordAmongNumbersIsNamed) {
    EXPECT_THAT(load_module_text("gene,module\na,1\nb,2\nc,other\n").warnings,
                ElementsAre(HasSubstr("‹missing› 'other'")));
}

TEST(Labels, ThatLookEqualAreEqual) {
    for (const std::string label : {"heat\u00a01", "heat\u202f1", "heat \uff11", "\uff48eat 1", "heat 1\u200b"}) {
        const TextTable sheet =
            read_text_table(Scratch().write("sheet", "sample\tgroup\ns1\theat 1\ns2\t" + label + "\ns3\t5 µm²\n"));
        EXPECT_THAT(join_samples(sheet, {"s1", "s2", "s3"}).traits.at(0).levels,
                    testing::UnorderedElementsAre("heat 1", "5 µm²"));
        EXPECT_THAT(load_module_text("gene\tModule Color\na\theat 1\nb\t" + label + "\n").partition.module,
                    ElementsAre(1, 1));
        EXPECT_EQ(serialize_set_file("a\theat 1\nb\t" + label + "\n"), "heat 1: a b; ");
    }
}

TEST(SampleSheetNumbers, PointsBesideDecimalCommasAreNotTakenAsDecimals) {
    const Scratch scratch;
    const std::string path = scratch.write("sheet", "sample;weight;count\ns1;20,5;1.000\ns2;21,5;1.137\n");
    EXPECT_THAT(capture_error([&] { read_text_table(path); }), HasSubstr("‹decimal›"));
    EXPECT_EQ(read_text_table(path, {.decimal = ','}).rows[1][2], "1137");
}

TEST(SetColumn, SelectsByNameOrNumber) {
    const std::string text =
        "## emapper\n#query\tGOs\tKEGG_ko\tPFAMs\na\tGO:1,GO:2\tko:K1,ko:K2\tZn\nb\tGO:2\t-\tZn\nc\t-\tko:K2\t-\n";
    EXPECT_EQ(serialize_set_file(text), "GO:1: a; GO:2: a b; ");
    EXPECT_EQ(serialize_set_file(text, "KEGG_ko"), "ko:K1: a; ko:K2: a c; ");
    EXPECT_EQ(serialize_set_file(text, "4"), "Zn: a b; ");
    EXPECT_EQ(serialize_set_file("a\tu\tx\nb\tv\tx\nc\tv\ty\n", "3"), "x: a b; y: c; ");
    EXPECT_THAT(capture_error([&] { serialize_set_file(text, "KEGG"); }),
                HasSubstr("no column 'KEGG' for ‹set-column›; it has query"));
    EXPECT_THAT(capture_error([] { serialize_set_file(R"({"x": ["a"]})", "x"); }), HasSubstr("‹set-column›"));
}

TEST(SetFile, TakesTheSymbolFromUniProtAliases) {
    EXPECT_EQ(serialize_set_file("Entry\tGene Names\tKeywords\nP1\tTP53 P53\tZinc;Repair\nP2\tMYC BHLHE39\tZinc\n", "",
                                 {"TP53", "MYC"}),
              "Repair: TP53; Zinc: TP53 MYC; ");
}

TEST(SetFile, FindsTheGeneColumnDespiteAnAffixOnEitherSide) {
    EXPECT_EQ(serialize_set_file("x\tgene:a\nx\tgene:b\ny\tgene:c\n"), "x: gene:a gene:b; y: gene:c; ");
    EXPECT_EQ(serialize_set_file("x\ta\nx\tb\ny\tc\n", "", {"a.v2", "b.v2", "c.v2"}), "x: a b; y: c; ");
}

TEST(GeneNamesFile, PrefersSymbolsToEnsemblIdsAndConstants) {
    for (const char* text :
         {"p1\tENSG00000000001\tTP53\np2\tENSG00000000002\tMYC\n",
          "probe\tgene\thugo\np1\tENSG00000000001\tTP53\np2\tENSG00000000002\tMYC\n", "p1.t1\tTP53\np2.t1\tMYC\n"})
        EXPECT_THAT(read_symbols_of_two_ids(text), ElementsAre("TP53", "MYC")) << text;
    std::string statuses;
    for (int row = 1; row < 20; ++row) statuses += fmt::format("p{0}\treviewed\tG{0}\n", row);
    EXPECT_THAT(read_symbols_of_two_ids(statuses), ElementsAre("G1", "G2"));
    // A map from transcripts to genes has nothing better.
    EXPECT_THAT(read_symbols_of_two_ids("p1\tENSG00000000001\np2\tENSG00000000001\n"),
                testing::Each("ENSG00000000001"));
}

TEST(GeneLabels, AreNeverAnEnsemblIdInPlaceOfASymbol) {
    ModuleTable modules{{"TP53", "ENSG00000000002"}, {}};
    add_symbols(modules, {"ENSG00000000001", "MYC"});
    EXPECT_EQ(modules.get_label(0), "TP53");
    EXPECT_EQ(modules.get_label(1), "MYC");
}

}  // namespace
}  // namespace gclust::test

#include "io/module_table.hpp"

#include "io/reading.hpp"

namespace gclust::test {
namespace {

LoadedModules parse_modules(const std::string& bytes) { return read_module_table(Scratch().write("modules", bytes)); }

TEST(ModuleTable, NumbersKeepTheirOrder) {
    const LoadedModules table = parse_modules("gene,module\na,10\nb,2.0\nc,0\nd,\ne,10\nf,2\n");
    EXPECT_THAT(table.partition.module, ElementsAre(2, 1, 0, 0, 2, 1));
    EXPECT_THAT(table.module_names, ElementsAre("0", "2", "10"));
}

TEST(ModuleTable, ColoursGoBySizeAndGreyIsNone) {
    const LoadedModules table =
        parse_modules("\"\";\"moduleColor\";\"kME\"\na;blue;0,5\nb;red;1\nc;grey;1\nd;red;1\ne;grey60;1\n");
    EXPECT_THAT(table.genes, ElementsAre("a", "b", "c", "d", "e"));
    EXPECT_THAT(table.module_names, ElementsAre("0", "red", "blue", "grey60"));
    EXPECT_THAT(table.partition.module, ElementsAre(2, 1, 0, 1, 3));
    EXPECT_EQ(std::get<Texts>(table.columns.at(0).values)[0], "0.5");
}

TEST(ModuleTable, RepeatedGenesGetTheNamesThatTheExpressionTableGivesThem) {
    const LoadedModules table = parse_modules("Module Gene\n1 blue a\n2 red a\n");
    EXPECT_EQ(table.genes, load_text("gene,s\na,1\na,2\n").table.genes);
    EXPECT_EQ(table.warnings.size(), 1U);
}

TEST(ModuleTable, UnitsAndTotalsAreNoGenes) {
    const LoadedModules table = parse_modules("gene,module\n,-\na,1\nb,2\nc,2\nTotal,5\n");
    EXPECT_THAT(table.genes, ElementsAre("a", "b", "c"));
    EXPECT_EQ(table.notes.size(), 2U);
}

TEST(ModuleTable, TheMethodsColumnsBecomeTypedFields) {
    for (const std::string heading : {"membership", "mean_abs_r"}) {
        const LoadedModules table =
            parse_modules("gene,module," + heading + ",sign,note\na,1,0.5,-1,NA\nb,0,0.25,NA,flat\n");
        EXPECT_THAT(table.centrality, ElementsAre(0.5, 0.25));
        EXPECT_THAT(table.sign, ElementsAre(-1, 0));
        EXPECT_THAT(table.reasons, ElementsAre("", "flat"));
    }
    EXPECT_TRUE(parse_modules("gene,module,membership\na,1,core\n").centrality.empty());
}

TEST(ModuleTable, NeedsItsTwoColumns) {
    EXPECT_THAT(capture_error([] { parse_modules("gene,s1\na,1\n"); }),
                HasSubstr("needs the columns gene and module, but this has gene, s1"));
}

TEST(ModuleTable, ReadsBackWhatItWrites) {
    const std::string text =
        "gene\tmodule\tnote\n#12\tblue\t\nNA\t0\tflat, so left "
        "out\n\"\"\"x\"\tblue\t\nN_unmapped\tred\t\nTotal\tred\t\n";
    const Scratch scratch;
    Output output(scratch.get_path("out"));
    write_module_table(output, parse_modules(text), make_index_range(5));
    output.commit();
    EXPECT_EQ(scratch.read("out"), text);
}

}  // namespace
}  // namespace gclust::test

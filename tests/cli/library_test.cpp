#include <gmock/gmock.h>

#include <map>
#include <regex>

#include "support/files.hpp"

namespace gclust::test {
namespace {

std::map<std::string, std::pair<std::string, double>> index_by_gene(const std::string& table) {
    const auto genes = get_tsv_column(table, "gene"), modules = get_tsv_column(table, "module");
    const auto stabilities = get_tsv_column(table, "stability");
    std::map<std::string, std::pair<std::string, double>> rows;
    for (std::size_t i = 0; i < genes.size(); ++i) rows[genes[i]] = {modules[i], std::stod(stabilities[i])};
    return rows;
}

TEST(Library, TheCoreAloneGivesTheCommandsModulesStabilityAndWarnings) {
    const Scratch scratch;
    const ProcessResult library = scratch.run("in_memory");
    const ProcessResult command = scratch.run("in_memory table | gclust modules --resamples 3 --summary s.json");
    ASSERT_EQ(library.status + command.status, 0) << library.err << command.err;
    EXPECT_THAT(get_tsv_column(library.out, "module"), testing::Contains("3"));
    EXPECT_EQ(index_by_gene(library.out), index_by_gene(command.out));

    std::string warnings;
    const nlohmann::json summary = scratch.read_json("s.json");
    for (const auto& warning : summary["warnings"]) warnings += warning.get<std::string>() + '\n';
    EXPECT_THAT(warnings, testing::AllOf(testing::HasSubstr("(flat)"), testing::HasSubstr("1 outlying sample")));
    EXPECT_EQ(library.err, std::regex_replace(warnings, std::regex("--([a-z-]+)"), "‹$1›"));
}

TEST(Library, TheCoreLoadsNoLibraryForFilesOrDrawing) {
    const Scratch scratch;
    const auto list_loaded_libraries = [&](const std::string& program) {
        return scratch.run("ldd \"$(command -v " + program + ")\" | grep -Eo 'lib(cairo|icu|archive|pugixml|png)'").out;
    };
    EXPECT_THAT(list_loaded_libraries("gclust"), testing::HasSubstr("libcairo"));
    EXPECT_EQ(list_loaded_libraries("in_memory"), "");
}

}  // namespace
}  // namespace gclust::test

#include <gmock/gmock.h>

#include "support/files.hpp"

namespace gclust::test {
namespace {

using testing::HasSubstr;

/// Cells of three donors, and a sheet in which x separates the types and y is arbitrary.
struct DonorCells : Scratch {
    DonorCells() {
        const ProcessResult made = run(R"(set -e
            gclust simulate -q --cells 900 --genes 1200 --depth 900 --types 3 --programs 0 --donors 3 -o cells/
            awk -F '\t' -v OFS='\t' 'NR == 1 { for (i = 1; i <= NF; ++i) if ($i == "type") column = i; print $0, "x", "y"; next }
                !($column in xs) { xs[$column] = 100 * ++count } { print $0, xs[$column] + NR / 100, NR % 31 + NR / 1000 }' cells/cells.tsv > sheet.tsv
            gclust modules -q cells --samples sheet.tsv --embedding x,y --summary s.json -o modules.tsv)");
        EXPECT_EQ(made.status, 0) << made.err;
    }
};

TEST(CellOptions, ProfilesOfSeparateJobsGiveTheConsensusOfOneCommand) {
    const DonorCells cells;
    const ProcessResult joined = cells.run(R"(set -e
        for donor in $(awk -F '\t' 'NR == 1 { for (i = 1; i <= NF; ++i) if ($i == "donor") column = i; next } { print $column }' sheet.tsv | sort -u); do
            gclust prepare -q cells --samples sheet.tsv --where donor=$donor --profiles -o $donor.tsv
            files="$donor.tsv $files"
        done
        gclust modules -q $files --min-cohorts 2)");
    EXPECT_THAT(joined.out, HasSubstr("found_in")) << joined.err;
    EXPECT_NE(get_tsv_column(joined.out, "module").at(0), "0");
    EXPECT_EQ(joined.out,
              cells.run("gclust modules cells --samples sheet.tsv --by donor --min-cohorts 2 --report r.html").out);
}

TEST(CellOptions, MoransIIsTheSameInModulesAndEigengenes) {
    const DonorCells cells;
    cells.run("gclust eigengenes modules.tsv --expression cells --samples sheet.tsv --embedding x,y --summary e.json");
    const double morans_i = cells.read_json("s.json")["modules"][0]["morans_i"];
    EXPECT_GT(morans_i, 0.5);
    EXPECT_NEAR(cells.read_json("e.json")["modules"][0]["morans_i"], morans_i, 1e-6);
    EXPECT_EQ(get_tsv_column(cells.read("modules.tsv"), "morans_p").at(0), "0.001");
}

TEST(CellOptions, EigengenesTakeAReferenceAndGiveEveryGeneAMembership) {
    const DonorCells cells;
    const std::string eigengenes = "gclust eigengenes modules.tsv --expression cells";
    EXPECT_EQ(cells.run(eigengenes + " --reference cells").out, cells.run(eigengenes).out);
    cells.run("head -20 modules.tsv | gclust eigengenes --expression cells --membership m.tsv");
    EXPECT_EQ(get_tsv_column(cells.read("m.tsv"), "gene").size(), 1200);
}

TEST(CellOptions, FiguresShowScoresByPositionAndByGroup) {
    const DonorCells cells;
    const std::string plot = "gclust plot modules.tsv --expression cells --samples sheet.tsv -o f.svg --summary f.json";
    const auto get_caption = [&](const std::string& options) -> std::string {
        const ProcessResult result = cells.run(plot + options);
        return result.status == 0 ? cells.read_json("f.json")["caption"].get<std::string>() : result.err;
    };
    EXPECT_THAT(get_caption(" --figure scores --embedding x,y"), HasSubstr("900 cells at the coordinates x and y"));
    EXPECT_THAT(get_caption(" --figure scores"), HasSubstr("needs coordinates"));
    EXPECT_THAT(get_caption(" --figure dots"), HasSubstr("Module scores by type"));
}

}  // namespace
}  // namespace gclust::test

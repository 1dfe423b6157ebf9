// Plates without UMIs, imaging panels, rare types and the filters.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "cells/drawn_cells.hpp"
#include "gclust/analysis/modules.hpp"
#include "gclust/compare/compare_partitions.hpp"
#include "gclust/core/error.hpp"
#include "gclust/models/cells/cell_model.hpp"

namespace gclust::test {
namespace {

const analysis::ModulesRequest as_cells{{.input = {.values = Values::cells}}};

/// Each molecule yields an exponential number of reads, whose mean differs between cells.
Table amplify_molecules(Table counts, std::uint64_t seed) {
    Random random(seed);
    for (std::size_t cell = 0; cell < counts.samples.size(); ++cell) {
        const double mean_reads = 200 * std::exp(0.6 * random.draw_normal());
        for (std::size_t gene = 0; gene < counts.genes.size(); ++gene) {
            double reads = 0;
            for (int molecule = 0; molecule < counts.values(gene, cell); ++molecule)
                reads -= mean_reads * std::log(1 - random.draw_uniform());
            counts.values(gene, cell) = std::round(reads);
        }
    }
    return counts;
}

/// The `marker_count` genes from `first_gene` on are high in the first `cell_count` cells, and sporadic in the others.
void plant_markers(Table& counts, std::size_t first_gene, std::size_t marker_count, std::size_t cell_count,
                   double background_rate) {
    Random random(3);
    for (std::size_t gene = first_gene; gene < first_gene + marker_count; ++gene) {
        for (std::size_t cell = 0; cell < counts.samples.size(); ++cell) {
            counts.values(gene, cell) = cell < cell_count                         ? 3 + random.draw_below(10)
                                        : random.draw_uniform() < background_rate ? 1
                                                                                  : 0;
        }
    }
}

TEST(Plates, HaveNoModulesInIdenticalCells) {
    for (std::uint64_t seed = 1; seed <= 2; ++seed) {
        const Table molecules = draw_cells({.genes = 4000, .cells = 192 * seed, .programs = 0, .seed = seed}).counts;
        const Table reads = amplify_molecules(molecules, seed);
        EXPECT_FALSE(CellModel(molecules, {}).is_amplified());
        EXPECT_TRUE(CellModel(reads, {}).is_amplified());
        EXPECT_EQ(analysis::modules(reads, as_cells).modules.partition.module_count(), 0) << seed;
    }
}

TEST(Plates, KeepThePlantedPrograms) {
    const DrawnCells drawn = draw_cells({.genes = 2000, .cells = 384});
    const auto found = analysis::modules(amplify_molecules(drawn.counts, 1), as_cells);
    EXPECT_GT(compare_partitions(drawn.truth, found.modules.partition).pair_f1, 0.9);
}

TEST(Panels, GiveATypeWithTwoMarkersAModule) {
    Table counts = draw_cells({.genes = 200, .cells = 2000}).counts;
    plant_markers(counts, 100, 2, 60, 0.05);
    EXPECT_THAT(analysis::modules(counts, as_cells).members,
                testing::Contains(testing::UnorderedElementsAre(100, 101)));
    analysis::ModulesRequest larger = as_cells;
    larger.min_size = 4;
    EXPECT_EQ(analysis::modules(counts, larger).modules.partition.module[100], 0);
}

TEST(Panels, KeepTheirCellsWithFewCounts) {
    Table counts = draw_cells({.genes = 200, .cells = 1000}).counts;
    for (std::size_t cell = 0; cell < 90; ++cell) {
        for (std::size_t gene = 0; gene < 200; ++gene) counts.values(gene, cell) = gene == cell ? 3 : 0;
    }
    EXPECT_THAT(CellModel(counts, {}).get_empty_cells(), testing::IsEmpty());
    EXPECT_THAT(CellModel(counts, {}, {}, {.min_cell_counts = 3}).get_empty_cells(), testing::IsEmpty());
    EXPECT_EQ(CellModel(counts, {}, {}, {.min_cell_counts = 4}).get_empty_cells(), make_index_range(90));
}

TEST(RareTypes, OfTwelveCellsKeepMarkersThatNoOtherCellHas) {
    Table counts = draw_cells({.genes = 1200, .cells = 1500}).counts;
    plant_markers(counts, 100, 10, 12, 0);
    const auto found = analysis::modules(counts, as_cells);
    const std::vector<Index>& module_of = found.modules.partition.module;
    ASSERT_NE(module_of[100], 0);
    EXPECT_EQ(std::count(module_of.begin() + 100, module_of.begin() + 110, module_of[100]), 10);
}

TEST(CellFilters, ExcludeGenesByWildcardOrRegularExpression) {
    const Table counts = draw_cells({}).counts;
    const auto find_without = [&](const std::vector<std::string>& patterns) {
        return analysis::modules(counts, {{.input = {.cell_filters = {.exclude_genes = patterns}}}});
    };
    const auto found = find_without({"g000?", "^g001[0-9]", "g00"});
    EXPECT_EQ(found.modules.partition.module_count(), 2);
    EXPECT_EQ(std::ranges::count(found.modules.reasons, "excluded on request"), 20);
    EXPECT_THAT([&] { find_without({"g(0"}); }, testing::ThrowsMessage<UsageError>(testing::HasSubstr("'g(0'")));
}

TEST(CellDesign, NamesTheLevelsThatAreTooSmallToRegress) {
    const Table counts = draw_cells({}).counts;
    const auto regress_clones = [&](std::size_t clone_count) {
        Trait clone{"clone", std::vector<double>(700), {"bulk"}};
        for (std::size_t i = 0; i < clone_count; ++i) {
            clone.levels.push_back(fmt::format("k{:03}", i));
            for (std::size_t cell = 4 * i; cell < 4 * i + 4; ++cell) clone.values[cell] = static_cast<double>(i + 1);
        }
        return analysis::modules(counts, {{.covariates = {clone}}});
    };
    EXPECT_THAT([&] { regress_clones(175); }, testing::ThrowsMessage<DataError>(testing::HasSubstr("clone=k000")));
    EXPECT_THAT(regress_clones(1).diagnostics,
                testing::Contains(testing::Field(&analysis::Diagnostic::names, testing::ElementsAre("clone=k000"))));
}

}  // namespace
}  // namespace gclust::test

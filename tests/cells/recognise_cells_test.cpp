#include "models/cells/recognise_cells.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "cells/drawn_cells.hpp"
#include "models/cells/copy_by_gene.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(RecogniseCells, TakesSparseCountsHoweverTheyAreStored) {
    const Table counts = draw_cells({.genes = 200, .cells = 250}).counts;
    EXPECT_TRUE(is_single_cells(counts));
    EXPECT_TRUE(is_single_cells({counts.genes, counts.samples, copy_by_gene(counts.values)}));
    EXPECT_FALSE(is_single_cells(select_samples(counts, make_index_range(199))));
    EXPECT_FALSE(is_single_cells(add_missing_values(counts, 0.01)));
}

TEST(RecogniseCells, TakesTheAbundantGenesThatAFilterLeaves) {
    Table counts = make_noise_table(100, 300);
    for (std::size_t gene = 0; gene < 100; ++gene) {
        for (double& value : counts.values.get_row(gene))
            value = std::max(0.0, std::round(value + (gene % 2 == 0 ? 5 : -0.2)));
    }
    EXPECT_TRUE(is_single_cells(counts));
    // Sums of a few dozen cells are as low, but have few zeros.
    Table sums = make_noise_table(100, 300);
    for (double& value : sums.values.values()) value = std::max(0.0, std::round(3 + 3 * value));
    EXPECT_FALSE(is_single_cells(sums));
}

TEST(RecogniseCells, TakesColumnsNamedByBarcodesAndScaledCells) {
    Table few = make_noise_table(20, 60);
    EXPECT_FALSE(is_single_cells(few));
    for (std::string& name : few.samples) name += "_AAACATACAACCAC-1";
    EXPECT_TRUE(is_single_cells(few));
    const Table scaled = make_noise_table(20, 1000);
    EXPECT_TRUE(is_single_cells({scaled.genes, scaled.samples, copy_by_gene(scaled.values)}));
}

TEST(RecogniseCells, LeavesBulkCountsThatAreMostlyZero) {
    // Three genes in four are hardly expressed, as in a whole annotation.
    Table counts = make_noise_table(400, 300);
    for (std::size_t gene = 0; gene < 400; ++gene) {
        for (double& value : counts.values.get_row(gene))
            value = std::floor(std::exp(value + (gene % 4 == 0 ? 5 : -1.2)));
    }
    EXPECT_FALSE(is_single_cells(counts));
    EXPECT_FALSE(is_single_cells({counts.genes, counts.samples, copy_by_gene(counts.values)}));
    EXPECT_FALSE(is_single_cells(make_noise_table(50, 2000)));
}

/// High counts, of which each gene after the first `complete_count` is zero in 70% of the columns.
Table draw_sparse_reads(std::size_t gene_count, std::size_t complete_count, std::size_t column_count) {
    Table reads = make_noise_table(gene_count, column_count);
    for (std::size_t gene = 0; gene < gene_count; ++gene) {
        for (double& value : reads.values.get_row(gene))
            value = gene < complete_count || value > 0.5 ? std::floor(std::exp(4 + value)) : 0;
    }
    return reads;
}

TEST(RecogniseCells, TakesAPlateWithoutUmis) {
    EXPECT_TRUE(is_single_cells(draw_sparse_reads(4000, 400, 64)));
    EXPECT_FALSE(is_single_cells(draw_sparse_reads(4000, 3000, 64)));
}

TEST(RecogniseCells, LeavesTablesOfTaxa) {
    EXPECT_FALSE(is_single_cells(draw_sparse_reads(300, 5, 250)));
    Table low_counts = draw_cells({.genes = 200, .cells = 250}).counts;
    for (std::string& name : low_counts.genes) name.insert(0, "ASV_");
    EXPECT_FALSE(is_single_cells(low_counts));
}

}  // namespace
}  // namespace gclust::test

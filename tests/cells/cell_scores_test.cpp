#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "cells/drawn_cells.hpp"
#include "gclust/analysis/eigengenes.hpp"
#include "gclust/analysis/modules.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

double compute_mean_score(std::span<const double> scores, std::size_t first, std::size_t stride) {
    double sum = 0, count = 0;
    for (std::size_t cell = first; cell < scores.size(); cell += stride, ++count) sum += scores[cell];
    return sum / count * std::sqrt(static_cast<double>(scores.size() - 1));
}

TEST(CellScores, LoseTheBatchThatIsRegressed) {
    const DrawnCells drawn = draw_cells({.batch_effect = 1});
    Trait batch{"batch", {}, {"even", "odd"}};
    for (int cell = 0; cell < 700; ++cell) batch.values.push_back(cell % 2);
    const ModuleTable table = analysis::modules(drawn.counts, {{.covariates = {batch}}}).modules;
    const auto compute_batch_effect = [&](const std::vector<Trait>& covariates) {
        const auto joined =
            analysis::join_expression(table, drawn.counts, {.needs_correlations = false}, {}, covariates);
        const Matrix scores = analysis::eigengenes(joined).eigengenes.values;
        double largest = 0;
        for (std::size_t module = 0; module < scores.get_row_count(); ++module)
            largest = std::max(largest, std::abs(compute_mean_score(scores.get_row(module), 0, 2)));
        return largest;
    };
    EXPECT_GT(compute_batch_effect({}), 0.05);
    EXPECT_LT(compute_batch_effect({batch}), 1e-9);
}

TEST(CellScores, StayLowOnTheScaleOfAReferenceWhereAProgramIsAbsent) {
    const DrawnCells drawn = draw_cells({});
    const auto reference = analysis::modules(drawn.counts);
    std::vector<Index> lacking = make_index_range(700);
    std::erase_if(lacking, [&](Index cell) { return drawn.usage(0, cell) == 1; });
    const auto joined = analysis::join_expression(reference.modules, select_samples(drawn.counts, lacking),
                                                  {.values = Values::cells, .needs_correlations = false});
    const Matrix all = analysis::eigengenes(reference).eigengenes.values;
    const Matrix projected = analysis::eigengenes(joined, reference).eigengenes.values;
    const Index row = reference.modules.partition.module[0] - 1;
    // Each cell keeps its score in standard deviations.
    for (std::size_t i = 0; i < lacking.size(); ++i)
        ASSERT_NEAR(projected(row, i) * std::sqrt(lacking.size() - 1), all(row, lacking[i]) * std::sqrt(699), 1e-9);
    EXPECT_LT(compute_mean_score(projected.get_row(row), 0, 1), -0.3);
}

TEST(BulkScores, KeepTheirValuesOnTheScaleOfAReference) {
    const Table table = make_block_table({20, 15}, 0.7, 100, 40);
    const auto reference = analysis::modules(table);
    const auto joined = analysis::join_expression(reference.modules, select_samples(table, make_index_range(10)));
    const Matrix all = analysis::eigengenes(reference).eigengenes.values;
    const Matrix projected = analysis::eigengenes(joined, reference).eigengenes.values;
    ASSERT_EQ(projected.get_row_count(), 2);
    for (std::size_t row = 0; row < 2; ++row) {
        for (std::size_t sample = 0; sample < 10; ++sample) EXPECT_NEAR(projected(row, sample), all(row, sample), 1e-4);
    }
}

TEST(CellScores, GiveAGeneOfTwoProgramsAMembershipOfEach) {
    DrawnCells drawn = draw_cells({});
    for (std::size_t cell = 0; cell < 700; ++cell)
        drawn.counts.values(100, cell) = drawn.counts.values(0, cell) + drawn.counts.values(20, cell);
    const auto found = analysis::modules(drawn.counts);
    const Matrix membership = to_matrix(analysis::eigengenes(found).membership);
    const std::vector<Index>& module_of = found.modules.partition.module;
    EXPECT_GT(membership(100, module_of[0] - 1), 0.25);
    EXPECT_GT(membership(100, module_of[20] - 1), 0.25);
    EXPECT_LT(membership(100, module_of[40] - 1), 0.1);
}

}  // namespace
}  // namespace gclust::test

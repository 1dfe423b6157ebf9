#include "gclust/analysis/pseudobulk.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "gclust/core/error.hpp"
#include "gclust/core/stored_views.hpp"
#include "gclust/simulate/planted_cells.hpp"

namespace gclust::test {
namespace {

/// Each value after `change(count, the cell's total)`.
TableView transform_values(TableView cells, float (*change)(float, float)) {
    const auto read = [view = cells.values, change](std::size_t first, std::size_t count, SparseBlock& block) {
        view.read_columns(first, count, block);
        for (std::size_t cell = 0; cell < count; ++cell) {
            const std::span values(block.values.data() + block.starts[cell],
                                   block.values.data() + block.starts[cell + 1]);
            const float total = std::reduce(values.begin(), values.end());
            for (float& value : values) value = change(value, total);
        }
    };
    cells.values = view_sparse_columns(cells.genes.size(), cells.samples.size(), read);
    return cells;
}

TEST(Pseudobulk, SumsTheCountsBehindNormalisedValues) {
    const SimulatedCells drawn = plant_cells({.cells = 600, .genes = 1000, .donors = 3, .depth = 500});
    const auto compute_sums = [&](const TableView& cells) {
        return analysis::pseudobulk(cells, {drawn.sheet, {}}, {.columns = {"donor"}}).table.values;
    };
    const Matrix expected = compute_sums(drawn.table);
    const Matrix restored = compute_sums(
        transform_values(drawn.table, [](float count, float total) { return std::log1p(1e4F * count / total); }));
    EXPECT_TRUE(std::ranges::equal(restored.values(), expected.values()));
    EXPECT_THROW(compute_sums(transform_values(
                     drawn.table, [](float count, float total) { return std::asinh(std::sqrt(count / total)); })),
                 DataError);
}

}  // namespace
}  // namespace gclust::test

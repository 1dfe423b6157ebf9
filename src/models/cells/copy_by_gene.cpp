#include "models/cells/copy_by_gene.hpp"

#include <numeric>

#include "core/memory.hpp"
#include "gclust/core/stored_views.hpp"

namespace gclust {
namespace {

struct CsrArrays {
    std::vector<float> values;
    std::vector<std::int32_t> columns;
    std::vector<std::int64_t> starts;
};

/// Calls `visit(row, column, value)` for each non-zero entry. Each row is visited by one thread, in ascending column
/// order.
template <class Visit>
void for_each_nonzero(const MatrixView& view, Visit visit) {
    if (view.is_sparse()) {
        return for_each_sparse_block(view, [&](std::size_t first, const SparseBlock& block) {
            for (std::size_t column = 0; column < block.get_column_count(); ++column) {
                for (std::size_t at = block.starts[column]; at < block.starts[column + 1]; ++at)
                    visit(block.rows[at], first + column, block.values[at]);
            }
        });
    }
    for_each_block(view, [&](Index first, Matrix& block) {
        for (Index row = 0; row < block.get_row_count(); ++row) {
            for (std::size_t column = 0; column < block.get_column_count(); ++column) {
                if (block(row, column) != 0) visit(first + row, column, static_cast<float>(block(row, column)));
            }
        }
    });
}

}  // namespace

MatrixView copy_by_gene(const MatrixView& view) {
    const auto arrays = std::make_shared<CsrArrays>();
    std::vector<std::int64_t> next(view.get_row_count() + 1);
    for_each_nonzero(view, [&](Index row, std::size_t, float) { ++next[row + 1]; });
    std::partial_sum(next.begin(), next.end(), next.begin());
    require_memory(8.0 * static_cast<double>(next.back()), "holding these counts", "keep fewer genes");
    arrays->starts = next;
    arrays->values.resize(next.back());
    arrays->columns.resize(next.back());
    for_each_nonzero(view, [&](Index row, std::size_t column, float value) {
        arrays->values[next[row]] = value;
        arrays->columns[next[row]++] = static_cast<std::int32_t>(column);
    });
    return view_sparse({view.get_row_count(), view.get_column_count(), Layout::by_row},
                       {std::span<const float>(arrays->values), std::span<const std::int32_t>(arrays->columns),
                        std::span<const std::int64_t>(arrays->starts)},
                       arrays);
}

}  // namespace gclust

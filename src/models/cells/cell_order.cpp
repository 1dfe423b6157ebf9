#include "models/cells/cell_order.hpp"

#include <algorithm>

#include "core/append_column.hpp"
#include "gclust/core/stored_views.hpp"
#include "models/cells/copy_by_gene.hpp"

namespace gclust {

std::vector<Index> order_cells(const std::vector<std::string>& names) {
    // Some hundred megabytes.
    constexpr std::size_t max_reordered_cells = 20000;
    return names.size() <= max_reordered_cells ? order_by_name(names) : make_index_range(names.size());
}

TableView reorder_cells(const TableView& counts, const std::vector<Index>& order) {
    const MatrixView sparse = counts.values.is_sparse() ? counts.values : copy_by_gene(counts.values);
    if (std::ranges::is_sorted(order)) return {counts.genes, counts.samples, sparse};
    const auto all = std::make_shared<SparseBlock>();
    sparse.read_columns(0, order.size(), *all);
    const auto read_reordered_columns = [all, order](std::size_t first, std::size_t count, SparseBlock& block) {
        block = {};
        for (Index cell : std::span(order).subspan(first, count)) append_column(block, *all, cell);
    };
    return {counts.genes, gather_elements(counts.samples, order),
            view_sparse_columns(sparse.get_row_count(), order.size(), read_reordered_columns)};
}

}  // namespace gclust

#include "io/sparse/sparse_matrix.hpp"

#include <algorithm>

#include "gclust/core/match_names.hpp"
#include "gclust/core/stored_views.hpp"
#include "io/data_error.hpp"
#include "io/limits.hpp"

namespace gclust::io {
namespace {

constexpr std::size_t cells_per_block = 1024;

/// Fast path: most files store each cell's gene indices in strictly ascending or descending order.
bool is_canonical_block(const SparseBlock& block, std::size_t genes) {
    unsigned faults = 0;
    for (const float value : block.values) faults |= value == 0 ? 1 : 0;
    for (std::size_t cell = 0; cell < block.get_column_count() && faults == 0; ++cell) {
        const std::span rows(block.rows.data() + block.starts[cell], block.rows.data() + block.starts[cell + 1]);
        if (rows.empty()) continue;
        unsigned rises = 0, falls = 0;
        for (std::size_t i = 1; i < rows.size(); ++i) {
            rises += rows[i] > rows[i - 1] ? 1 : 0;
            falls += rows[i] < rows[i - 1] ? 1 : 0;
        }
        if (std::max(rises, falls) + 1 != rows.size() || std::max(rows.front(), rows.back()) >= genes) return false;
    }
    return faults == 0;
}

}  // namespace

void canonicalize_block(SparseBlock& block, std::vector<double>* double_values, std::size_t genes, std::size_t first) {
    if (is_canonical_block(block, genes)) return;
    std::vector<std::size_t> end_of(genes);  // just after the gene's latest entry
    std::size_t kept = 0;
    for (std::size_t cell = 0, at = 0; cell < block.get_column_count(); ++cell) {
        for (; at < block.starts[cell + 1]; ++at) {
            const Index gene = block.rows[at];
            if (gene >= genes) {
                throw_data_error("cell {} has a value outside the {} genes; download or copy the file again",
                                 first + cell + 1, genes);
            }
            if (double_values != nullptr ? (*double_values)[at] == 0 : block.values[at] == 0) continue;
            if (end_of[gene] <= block.starts[cell]) {
                block.rows[kept] = gene;
                block.values[kept] = block.values[at];
                if (double_values != nullptr) (*double_values)[kept] = (*double_values)[at];
                end_of[gene] = ++kept;
                continue;
            }
            block.values[end_of[gene] - 1] += block.values[at];
            if (double_values != nullptr) (*double_values)[end_of[gene] - 1] += (*double_values)[at];
        }
        block.starts[cell + 1] = kept;
    }
    block.rows.resize(kept);
    block.values.resize(kept);
    if (double_values != nullptr) double_values->resize(kept);
}

MatrixView SparseMatrix::get_view() const {
    if (!read) return in_memory;
    return view_sparse_columns(genes, cells, [fetch = read](std::size_t first, std::size_t count, SparseBlock& block) {
        fetch(first, count, block, nullptr);
    });
}

Matrix SparseMatrix::to_dense(std::span<const Index> rows, std::span<const Index> columns) const {
    check_table_size(static_cast<double>(rows.size()), static_cast<double>(columns.size()));
    Matrix dense(rows.size(), columns.size());
    const std::vector<Index> row_of = scatter_elements(make_index_range(rows.size()), rows, genes, unmatched);
    SparseBlock block;
    std::vector<double> double_values;
    for (std::size_t column = 0, first = 0; column < columns.size(); ++column) {
        if (columns[column] >= first + block.get_column_count()) {
            first = columns[column];
            read(first, std::min(cells_per_block, cells - first), block, &double_values);
        }
        const std::size_t cell = columns[column] - first;
        for (std::size_t at = block.starts[cell]; at < block.starts[cell + 1]; ++at) {
            if (const Index row = row_of[block.rows[at]]; row != unmatched) dense(row, column) = double_values[at];
        }
    }
    return dense;
}

}  // namespace gclust::io

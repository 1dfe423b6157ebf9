#include "core/derived_views.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/append_column.hpp"
#include "core/vectors.hpp"

namespace gclust {
namespace {

void require_matching_shape(bool fits) {
    if (!fits) throw std::invalid_argument("a transformation does not fit the shape of its view");
}

bool are_all_below(const std::vector<Index>& indices, std::size_t count) {
    return std::ranges::all_of(indices, [&](Index index) { return index < count; });
}

/// Null unless the view is sparse and no row is chosen twice.
MatrixView::ColumnReader select_sparse_rows(const MatrixView& view, const std::vector<Index>& rows) {
    if (!view.is_sparse()) return nullptr;
    const auto dropped = static_cast<Index>(rows.size());
    std::vector<Index> new_row = scatter_elements(make_index_range(rows.size()), rows, view.get_row_count(), dropped);
    if (view.get_row_count() - std::ranges::count(new_row, dropped) < rows.size()) return nullptr;
    return [view, dropped, new_row = std::move(new_row)](std::size_t first, std::size_t count, SparseBlock& block) {
        view.read_columns(first, count, block);
        std::size_t kept = 0, at = 0;
        for (std::size_t column = 0; column < count; ++column) {
            for (; at < block.starts[column + 1]; ++at) {
                block.values[kept] = block.values[at];
                block.rows[kept] = new_row[block.rows[at]];
                kept += block.rows[kept] != dropped ? 1 : 0;
            }
            block.starts[column + 1] = kept;
        }
        block.rows.resize(kept);
        block.values.resize(kept);
    };
}

/// Null unless the view is sparse. Columns that lie near each other are read together.
MatrixView::ColumnReader select_sparse_columns(const MatrixView& view, std::vector<Index> columns) {
    if (!view.is_sparse()) return nullptr;
    constexpr Index max_batch_columns = 2048;
    return [view, columns = std::move(columns)](std::size_t first, std::size_t count, SparseBlock& block) {
        block = {};
        SparseBlock part;
        for (std::size_t begin = first, end = first + 1; begin < first + count; begin = end++) {
            const Index lowest = columns[begin];
            while (end < first + count && columns[end] > columns[end - 1] && columns[end] - lowest < max_batch_columns)
                ++end;
            view.read_columns(lowest, columns[end - 1] - lowest + 1, part);
            for (std::size_t i = begin; i < end; ++i) append_column(block, part, columns[i] - lowest);
        }
    };
}

}  // namespace

MatrixView select_rows(const MatrixView& view, std::vector<Index> rows) {
    require_matching_shape(are_all_below(rows, view.get_row_count()));
    const std::size_t count = rows.size();
    MatrixView::ColumnReader sparse = select_sparse_rows(view, rows);
    return {count, view.get_column_count(),
            [view, rows = std::move(rows)](std::span<const Index> requested, std::span<double> block) {
                view.read(gather_elements(rows, requested), block);
            },
            std::move(sparse)};
}

MatrixView select_columns(MatrixView view, std::vector<Index> columns) {
    require_matching_shape(are_all_below(columns, view.get_column_count()));
    if (columns == make_index_range(view.get_column_count())) return view;
    const std::size_t count = columns.size();
    MatrixView::ColumnReader sparse = select_sparse_columns(view, columns);
    return {view.get_row_count(), count,
            [view, columns = std::move(columns)](std::span<const Index> rows, std::span<double> block) {
                // A block at a time, since many rows may be wanted.
                const std::size_t step = get_block_row_count(view);
                double* next = block.data();
                for (std::size_t first = 0; first < rows.size(); first += step) {
                    const Matrix whole = view.read(rows.subspan(first, std::min(step, rows.size() - first)));
                    for (std::size_t i = 0; i < whole.get_row_count(); ++i) {
                        for (Index column : columns) *next++ = whole(i, column);
                    }
                }
            },
            std::move(sparse)};
}

MatrixView transform_rows(const MatrixView& view, std::function<void(Index, std::span<double>)> change) {
    return {view.get_row_count(), view.get_column_count(),
            [view, change = std::move(change)](std::span<const Index> rows, std::span<double> block) {
                view.read(rows, block);
                for (std::size_t i = 0; i < rows.size(); ++i) {
                    change(rows[i], block.subspan(i * view.get_column_count(), view.get_column_count()));
                }
            }};
}

MatrixView scale_columns(const MatrixView& view, std::vector<double> scales, std::vector<double> offsets) {
    require_matching_shape(scales.size() == view.get_column_count() && offsets.size() == view.get_column_count());
    return transform_rows(view,
                          [scales = std::move(scales), offsets = std::move(offsets)](Index, std::span<double> row) {
                              for (std::size_t i = 0; i < row.size(); ++i) row[i] = row[i] * scales[i] + offsets[i];
                          });
}

MatrixView apply_log2(const MatrixView& view, double pseudocount) {
    return transform_rows(view, [pseudocount](Index, std::span<double> row) {
        for (double& value : row) value = value + pseudocount > 0 ? std::log2(value + pseudocount) : missing;
    });
}

MatrixView centre_rows(const MatrixView& view) {
    return transform_rows(view, [](Index, std::span<double> row) {
        double sum = 0, count = 0;
        for (double value : row) {
            if (std::isnan(value)) continue;
            sum += value;
            ++count;
        }
        for (double& value : row) value -= sum / count;
    });
}

MatrixView map_columns(const MatrixView& view, Matrix map) {
    require_matching_shape(map.get_column_count() == view.get_column_count());
    const std::size_t count = map.get_row_count();
    return {view.get_row_count(), count,
            [view, map = std::move(map)](std::span<const Index> rows, std::span<double> block) {
                Matrix given = view.read(rows);
                for (double& value : given.values()) value = std::isnan(value) ? 0 : value;
                for (std::size_t j = 0; j < map.get_row_count(); ++j) {
                    for (std::size_t i = 0; i < rows.size(); ++i) {
                        block[i * map.get_row_count() + j] = compute_dot(given.get_row(i), map.get_row(j));
                    }
                }
            }};
}

}  // namespace gclust

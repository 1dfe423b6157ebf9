#include "gclust/core/stored_views.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>
#include <numeric>

#include "gclust/core/error.hpp"

namespace gclust {
namespace {

template <class Value>
struct DenseReader {
    Shape shape;
    std::span<const Value> values;
    Owner owner;

    void operator()(std::span<const Index> rows, std::span<double> block) const {
        if (shape.layout == Layout::by_row) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                std::copy_n(&values[rows[i] * shape.columns], shape.columns, &block[i * shape.columns]);
            }
            return;
        }
        // A few columns at a time, so that the block is written in whole cache lines, and the reads stay in few pages.
        constexpr std::size_t band = 32, line = 64 / sizeof(Value);
        for (std::size_t first = 0; first < shape.columns; first += band) {
            const std::size_t count = std::min(band, shape.columns - first), step = shape.rows;
            for (std::size_t i = 0; i < rows.size(); ++i) {
                const Value* const stored = &values[first * step + rows[i]];
                double* const target = &block[i * shape.columns + first];
                for (std::size_t column = 0; column < count; ++column) target[column] = stored[column * step];
                // Rows are mostly read in order, in more streams than the processor follows by itself.
                if (rows[i] % line != 0 || rows[i] + 2 * line >= shape.rows) continue;
                for (std::size_t column = 0; column < count; ++column)
                    __builtin_prefetch(stored + column * step + 2 * line);
            }
        }
    }
};

template <class Value, class StoredIndex, class Start>
struct SparseReader {
    Shape shape;
    std::span<const Value> values;
    std::span<const StoredIndex> indices;
    std::span<const Start> starts;
    Owner owner;

    bool is_valid() const {
        const bool by_row = shape.layout == Layout::by_row;
        const std::size_t lines = by_row ? shape.rows : shape.columns, length = by_row ? shape.columns : shape.rows;
        if (starts.size() != lines + 1 || starts.front() < 0 || !std::ranges::is_sorted(starts)) return false;
        if (static_cast<std::size_t>(starts.back()) > std::min(values.size(), indices.size())) return false;
        for (std::size_t line = 0; line < lines; ++line) {
            const auto line_indices = indices.subspan(starts[line], starts[line + 1] - starts[line]);
            if (line_indices.empty()) continue;
            if (line_indices.front() < 0 || static_cast<std::size_t>(line_indices.back()) >= length) return false;
            if (std::ranges::adjacent_find(line_indices, std::greater_equal()) != line_indices.end()) return false;
        }
        return true;
    }

    void operator()(std::span<const Index> rows, std::span<double> block) const {
        std::ranges::fill(block, 0);
        if (shape.layout == Layout::by_column) return read_across_columns(rows, block);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            for (Start at = starts[rows[i]]; at < starts[rows[i] + 1]; ++at) {
                block[i * shape.columns + indices[at]] = values[at];
            }
        }
    }

    void operator()(std::size_t first, std::size_t count, SparseBlock& block) const {
        if (shape.layout == Layout::by_row) return read_across_rows(first, count, block);
        block.starts.resize(count + 1);
        for (std::size_t i = 0; i <= count; ++i) block.starts[i] = starts[first + i] - starts[first];
        block.rows.assign(indices.begin() + starts[first], indices.begin() + starts[first + count]);
        block.values.assign(values.begin() + starts[first], values.begin() + starts[first + count]);
    }

    void read_across_rows(std::size_t first, std::size_t count, SparseBlock& block) const {
        std::vector<std::span<const StoredIndex>> parts(shape.rows);
        std::vector<std::size_t> next(count + 1);
        for (std::size_t row = 0; row < shape.rows; ++row) {
            const auto line_indices = indices.subspan(starts[row], starts[row + 1] - starts[row]);
            parts[row] = {std::ranges::lower_bound(line_indices, static_cast<StoredIndex>(first)),
                          std::ranges::lower_bound(line_indices, static_cast<StoredIndex>(first + count))};
            for (StoredIndex column : parts[row]) ++next[column - first + 1];
        }
        std::partial_sum(next.begin(), next.end(), next.begin());
        block.starts = next;
        block.rows.resize(next.back());
        block.values.resize(next.back());
        for (Index row = 0; row < shape.rows; ++row) {
            for (const StoredIndex& column : parts[row]) {
                const std::size_t at = next[column - first]++;
                block.rows[at] = row;
                block.values[at] = static_cast<float>(values[&column - indices.data()]);
            }
        }
    }

    /// Processes the rows in ascending order, so that consecutive rows cost one search per column.
    void read_across_columns(std::span<const Index> rows, std::span<double> block) const {
        std::vector<Index> ascending_order = make_index_range(rows.size());
        std::ranges::sort(ascending_order, {}, [&](Index i) { return rows[i]; });
        for (std::size_t column = 0; column < shape.columns; ++column) {
            const StoredIndex *at = indices.data() + starts[column], *end = indices.data() + starts[column + 1];
            for (Index i : ascending_order) {
                const auto row = static_cast<StoredIndex>(rows[i]);
                if (at != end && *at < row) ++at;
                if (at != end && *at < row) at = std::lower_bound(at, end, row);
                if (at != end && *at == row) block[i * shape.columns + column] = values[at - indices.data()];
            }
        }
    }
};

}  // namespace

MatrixView view_dense(const Shape& shape, StoredValues values, Owner owner) {
    const auto view = [&]<class Value>(std::span<const Value> stored) -> MatrixView {
        if (stored.size() != shape.rows * shape.columns) {
            throw DataError(
                fmt::format("{} values do not make {} rows of {} columns", stored.size(), shape.rows, shape.columns));
        }
        return {shape.rows, shape.columns, DenseReader<Value>{shape, stored, std::move(owner)}};
    };
    return std::visit(view, values);
}

MatrixView view_sparse(const Shape& shape, const SparseArrays& arrays, Owner owner) {
    const auto view = [&]<class Value, class StoredIndex, class Start>(std::span<const Value> values,
                                                                       std::span<const StoredIndex> indices,
                                                                       std::span<const Start> starts) -> MatrixView {
        SparseReader<Value, StoredIndex, Start> reader{shape, values, indices, starts, std::move(owner)};
        if (!reader.is_valid()) {
            throw DataError(
                fmt::format("the indices of a sparse matrix of {} rows and {} columns are out of range, "
                            "out of order or repeated",
                            shape.rows, shape.columns));
        }
        return {shape.rows, shape.columns, reader, reader};
    };
    return std::visit(view, arrays.values, arrays.indices, arrays.starts);
}

MatrixView view_sparse_columns(std::size_t rows, std::size_t columns, MatrixView::ColumnReader fetch) {
    const MatrixView by_column(rows, columns, nullptr, fetch);
    const auto read_rows = [by_column](std::span<const Index> requested, std::span<double> block) {
        const std::size_t length = by_column.get_column_count();
        // For a row requested twice, the last occurrence is filled and then copied.
        std::vector<std::size_t> output_index(by_column.get_row_count(), requested.size());
        for (std::size_t i = 0; i < requested.size(); ++i) output_index[requested[i]] = i;
        std::ranges::fill(block, 0);
        for_each_sparse_block(by_column, [&](std::size_t first, const SparseBlock& part) {
            for (std::size_t column = 0; column < part.get_column_count(); ++column) {
                for (std::size_t at = part.starts[column]; at < part.starts[column + 1]; ++at) {
                    const std::size_t i = output_index[part.rows[at]];
                    if (i < requested.size()) block[i * length + first + column] = part.values[at];
                }
            }
        });
        for (std::size_t i = 0; i < requested.size(); ++i) {
            if (output_index[requested[i]] != i)
                std::copy_n(&block[output_index[requested[i]] * length], length, &block[i * length]);
        }
    };
    return {rows, columns, read_rows, std::move(fetch)};
}

MatrixView view_streamed(std::size_t rows, std::size_t columns, RowFetcher fetch) {
    return {rows, columns,
            [columns, fetch = std::move(fetch), busy = std::make_shared<std::mutex>()](std::span<const Index> requested,
                                                                                       std::span<double> block) {
                const std::scoped_lock lock(*busy);
                for (std::size_t begin = 0, end = 1; begin < requested.size(); begin = end++) {
                    while (end < requested.size() && requested[end] == requested[end - 1] + 1) ++end;
                    fetch(requested[begin], block.subspan(begin * columns, (end - begin) * columns));
                }
            }};
}

}  // namespace gclust

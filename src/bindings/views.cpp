#include "bindings/views.hpp"

#include <algorithm>
#include <mutex>

#include "gclust/core/stored_views.hpp"
#include "io/data_error.hpp"
#include "io/sparse/cell_sorter.hpp"

namespace gclust::bindings {
namespace {

/// Copies `target.size()` elements of a vector, from `first` on.
template <class Number>
void copy_elements(const Array& vector, std::size_t first, std::span<Number> target) {
    std::visit(
        [&](const auto* elements) {
            elements += static_cast<std::ptrdiff_t>(first) * vector.row_stride;
            for (std::ptrdiff_t i = 0; i < std::ssize(target); ++i) {
                if constexpr (std::is_integral_v<Number>) {
                    // NOLINTNEXTLINE(bugprone-signed-char-misuse): an int8 is a number here
                    target[i] = static_cast<Number>(elements[i * vector.row_stride]);
                } else {
                    target[i] = static_cast<Number>(to_number(elements[i * vector.row_stride]));
                }
            }
        },
        vector.first);
}

/// Empty unless the library can read this element type without a copy.
template <class Stored, class Narrow, class Wide>
std::optional<Stored> try_view_elements(const Array& array) {
    const std::size_t count = array.rows * array.columns;
    if (const auto* const first = std::get_if<const Narrow*>(&array.first)) return std::span(*first, count);
    if (const auto* const first = std::get_if<const Wide*>(&array.first)) return std::span(*first, count);
    return {};
}
constexpr auto stored_values = try_view_elements<StoredValues, float, double>;
constexpr auto stored_indices = try_view_elements<StoredIndices, std::int32_t, std::int64_t>;

/// Fills its own columns of a block, which start at `column_offset` in rows of `width`.
template <class Element>
struct ColumnRun {
    std::vector<const Element*> columns;
    std::ptrdiff_t step;
    std::size_t column_offset;
    std::size_t width;

    void operator()(std::span<const Index> rows, std::span<double> block) const {
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::ptrdiff_t at = rows[i] * step;
            std::ranges::transform(columns, &block[i * width + column_offset],
                                   [at](const Element* column) { return to_number(column[at]); });
        }
    }
};

/// A line is a row of CSR, or a column of CSC.
struct CompressedMatrix {
    Array values;
    Array indices;
    Array starts;
    std::size_t lines;
    std::size_t length;

    std::size_t get_start(std::size_t line) const { return static_cast<std::size_t>(starts(line)); }

    void validate_shape() const {
        bool fits =
            starts.rows == lines + 1 && starts(0) >= 0 && get_start(lines) <= std::min(values.rows, indices.rows);
        for (std::size_t line = 0; fits && line < lines; ++line) fits = starts(line) <= starts(line + 1);
        if (!fits) io::throw_data_error("the arrays of the sparse matrix do not fit its shape");
    }

    /// The lines as the columns of a block.
    void read(std::size_t first, std::size_t count, SparseBlock& block, std::vector<double>* exact) const {
        block.starts.resize(count + 1);
        for (std::size_t i = 0; i <= count; ++i) block.starts[i] = get_start(first + i) - get_start(first);
        block.rows.resize(block.starts.back());
        block.values.resize(block.starts.back());
        copy_elements<Index>(indices, get_start(first), block.rows);
        copy_elements<float>(values, get_start(first), block.values);
        if (exact != nullptr) {
            exact->resize(block.starts.back());
            copy_elements<double>(values, get_start(first), *exact);
        }
        io::canonicalize_block(block, exact, length, first);
    }
};

io::SparseMatrix sort_by_cell(const CompressedMatrix& by_gene) {
    io::CellSorter sorter(by_gene.lines, by_gene.length);
    for (Index gene = 0; gene < by_gene.lines; ++gene) {
        for (std::size_t at = by_gene.get_start(gene), end = by_gene.get_start(gene + 1); at < end; ++at) {
            const double cell = by_gene.indices(at);
            if (!(cell >= 0 && cell < static_cast<double>(by_gene.length)))
                io::throw_data_error("the sparse matrix has an index outside its shape");
            sorter.add_entry(gene, static_cast<Index>(cell), by_gene.values(at));
        }
    }
    return sorter.build_matrix();
}

/// Empty if a gene's cells are out of order, since they then cannot be searched.
std::optional<MatrixView> view_by_gene(const CompressedMatrix& by_gene) {
    const auto indices = stored_indices(by_gene.indices), starts = stored_indices(by_gene.starts);
    if (!indices || !starts) return {};
    std::optional<StoredValues> values = stored_values(by_gene.values);
    const auto floats = std::make_shared<std::vector<float>>(values ? 0 : by_gene.values.rows);
    copy_elements<float>(by_gene.values, 0, *floats);
    try {
        return view_sparse({by_gene.lines, by_gene.length, Layout::by_row},
                           {values.value_or(std::span<const float>(*floats)), *indices, *starts}, floats);
    } catch (const DataError&) {
        return {};
    }
}

}  // namespace

MatrixView view_array(const Array& array, bool is_transposed) {
    const Array genes = is_transposed ? array.get_transposed() : array;
    const auto rows = static_cast<std::ptrdiff_t>(genes.rows), columns = static_cast<std::ptrdiff_t>(genes.columns);
    if (const std::optional<StoredValues> values = stored_values(genes)) {
        if (genes.column_stride == 1 && genes.row_stride == columns)
            return view_dense({genes.rows, genes.columns, Layout::by_row}, *values);
        if (genes.row_stride == 1 && genes.column_stride == rows)
            return view_dense({genes.rows, genes.columns, Layout::by_column}, *values);
    }
    // The vectors follow the smaller stride.
    const bool is_by_row = std::abs(genes.column_stride) <= std::abs(genes.row_stride);
    const Array stored = is_by_row ? genes.get_transposed() : genes;
    std::vector<Array> vectors;
    vectors.reserve(stored.columns);
    for (std::size_t column = 0; column < stored.columns; ++column) vectors.push_back(stored.get_column(column));
    return view_columns(std::move(vectors), stored.rows, is_by_row);
}

MatrixView view_columns(std::vector<Array> columns, std::size_t rows, bool is_transposed) {
    const std::size_t count = columns.size();
    if (std::ranges::any_of(columns, [&](const Array& column) { return column.rows != rows; }))
        io::throw_data_error("its columns differ in length");
    if (is_transposed) {
        return {count, rows,
                [genes = std::move(columns), rows](std::span<const Index> row_indices, std::span<double> block) {
                    for (std::size_t i = 0; i < row_indices.size(); ++i)
                        copy_elements(genes[row_indices[i]], 0, block.subspan(i * rows, rows));
                }};
    }
    // A reader for each run of columns of one type and step.
    std::vector<MatrixView::Reader> readers;
    for (std::size_t first = 0, end = 0; first < count; first = end) {
        const Array& like = columns[first];
        while (end < count && columns[end].first.index() == like.first.index() &&
               columns[end].row_stride == like.row_stride)
            ++end;
        const auto reader = [&]<class Element>(const Element*) -> MatrixView::Reader {
            ColumnRun<Element> run{{}, like.row_stride, first, count};
            for (std::size_t column = first; column < end; ++column)
                run.columns.push_back(std::get<const Element*>(columns[column].first));
            return run;
        };
        readers.push_back(std::visit(reader, like.first));
    }
    return {rows, count, [readers = std::move(readers)](std::span<const Index> row_indices, std::span<double> block) {
                for (const MatrixView::Reader& read : readers) read(row_indices, block);
            }};
}

io::SparseMatrix borrow_sparse(const Value& sparse, bool is_transposed) {
    const bool is_by_row = sparse["by_row"].is_true();
    const auto get_dimension = [&](bool is_rows) {
        return static_cast<std::size_t>(sparse["shape"].get_array()(is_rows ? 0 : 1));
    };
    const CompressedMatrix stored{sparse["values"].get_array(), sparse["indices"].get_array(),
                                  sparse["starts"].get_array(), get_dimension(is_by_row), get_dimension(!is_by_row)};
    stored.validate_shape();
    if (is_by_row == is_transposed)
        return {stored.length, stored.lines, std::bind_front(&CompressedMatrix::read, stored)};

    const std::optional<MatrixView> view = view_by_gene(stored);
    if (!view) return sort_by_cell(stored);
    // Only a bulk table, which is about to be made dense, is asked for its exact values.
    const auto sorted = std::make_shared<std::pair<std::once_flag, io::SparseMatrix>>();
    return {stored.lines, stored.length,
            [=](std::size_t first, std::size_t count, SparseBlock& block, std::vector<double>* exact) {
                if (exact == nullptr) {
                    view->read_columns(first, count, block);
                    return io::canonicalize_block(block, nullptr, stored.lines, first);
                }
                std::call_once(sorted->first, [&] { sorted->second = sort_by_cell(stored); });
                sorted->second.read(first, count, block, exact);
            }};
}

}  // namespace gclust::bindings

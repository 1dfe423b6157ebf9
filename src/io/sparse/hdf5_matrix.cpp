#include "io/sparse/hdf5_matrix.hpp"

#include <algorithm>
#include <cmath>
#include <memory>

#include "core/parallel.hpp"
#include "io/data_error.hpp"
#include "io/hdf5/array_reader.hpp"
#include "io/sparse/cell_sorter.hpp"

namespace gclust::io {
namespace {

using hdf5::ArrayReader;

/// Some tens of megabytes.
constexpr std::size_t values_per_batch = std::size_t{1} << 21;
/// A tile of a dense matrix stays in the CPU cache on its way from the subprocess.
constexpr std::size_t values_per_tile = std::size_t{1} << 17;
constexpr std::size_t sample_window_count = 4;
constexpr std::size_t sample_window_length = 20'000;

/// CSR or CSC arrays. A line is a row or column along the major axis.
struct CompressedArrays {
    ArrayReader values;
    ArrayReader indices;
    std::vector<std::size_t> starts;

    CompressedArrays(const hdf5::Node& group, std::size_t lines) : values(group / "data"), indices(group / "indices") {
        const hdf5::Node pointers = group / "indptr";
        const std::size_t entries = std::min(values.size(), indices.size());
        if (pointers.get_length() == lines + 1) {
            for (const double start : pointers.read_numbers()) starts.push_back(validate_length(pointers, start));
        }
        if (starts.empty() || starts[0] != 0 || !std::ranges::is_sorted(starts) || starts.back() > entries) {
            throw_data_error("{} does not fit the matrix's shape and its {} values; download or copy the file again",
                             pointers.get_name(), entries);
        }
    }

    std::size_t get_chunk_length() const { return std::max(values.get_chunk_length(), indices.get_chunk_length()); }
};

SparseMatrix stream_csr_matrix(const Hdf5Matrix& matrix, std::shared_ptr<const CompressedArrays> arrays,
                               const std::string& path) {
    const auto read = [stored = std::move(arrays), genes = matrix.genes, path](std::size_t first, std::size_t count,
                                                                               SparseBlock& block,
                                                                               std::vector<double>* double_values) {
        const std::size_t start = stored->starts[first];
        block.starts.resize(count + 1);
        for (std::size_t i = 0; i <= count; ++i) block.starts[i] = stored->starts[first + i] - start;
        block.rows.resize(block.starts.back());
        block.values.resize(block.starts.back());
        add_path_to_errors(path, [&] {
            stored->indices.read_values(start, std::span(block.rows));
            if (double_values == nullptr) {
                stored->values.read_values(start, std::span(block.values));
            } else {
                double_values->resize(block.values.size());
                stored->values.read_values(start, std::span(*double_values));
                std::ranges::copy(*double_values, block.values.begin());
            }
            canonicalize_block(block, double_values, genes, first);
        });
    };
    return {matrix.genes, matrix.cells, read};
}

SparseMatrix sort_compressed(const Hdf5Matrix& matrix, const CompressedArrays& stored) {
    const bool by_gene = matrix.form == Hdf5Matrix::Form::by_gene;
    const std::size_t length = by_gene ? matrix.cells : matrix.genes;
    const std::size_t step = std::max(values_per_batch, stored.get_chunk_length());
    CellSorter sorter(matrix.genes, matrix.cells);
    std::vector<Index> minor_indices;
    std::vector<double> values;
    Index line = 0;
    for (std::size_t first = 0; first < stored.starts.back(); first += step) {
        minor_indices.resize(std::min(step, stored.starts.back() - first));
        values.resize(minor_indices.size());
        parallel_for_if(minor_indices.size() == step, 2, [&](std::size_t job) {
            job == 0 ? stored.indices.read_values(first, std::span(minor_indices))
                     : stored.values.read_values(first, std::span(values));
        });
        for (std::size_t i = 0; i < minor_indices.size(); ++i) {
            while (stored.starts[line + 1] <= first + i) ++line;
            if (minor_indices[i] >= length) hdf5::throw_corruption_error(stored.indices.get_name());
            by_gene ? sorter.add_entry(line, minor_indices[i], values[i])
                    : sorter.add_entry(minor_indices[i], line, values[i]);
        }
    }
    return sorter.build_matrix();
}

/// Reads chunk-aligned tiles, so that each chunk is decompressed once.
SparseMatrix sort_dense(const Hdf5Matrix& matrix) {
    std::vector<hsize_t> chunk = matrix.node.get_chunk_shape();
    if (chunk.empty()) chunk = {1, 1};
    if (std::ranges::contains(chunk, 0)) matrix.node.throw_corruption_error();
    const auto round_to_chunks = [](std::size_t target_length, hsize_t side) {
        return std::max<hsize_t>(target_length / side, 1) * side;
    };
    const hsize_t width =
        round_to_chunks(std::min<hsize_t>(values_per_tile / chunk[0], matrix.genes + chunk[1]), chunk[1]);
    const hsize_t height = round_to_chunks(values_per_tile / width, chunk[0]);
    CellSorter sorter(matrix.genes, matrix.cells);
    for (hsize_t top = 0; top < matrix.cells; top += height) {
        for (hsize_t left = 0; left < matrix.genes; left += width) {
            const std::vector size{std::min<hsize_t>(height, matrix.cells - top),
                                   std::min<hsize_t>(width, matrix.genes - left)};
            const std::vector<double> tile = matrix.node.read_numbers({top, left}, size);
            for (hsize_t cell = 0; cell < size[0]; ++cell) {
                for (hsize_t gene = 0; gene < size[1]; ++gene) {
                    if (const double value = tile[cell * size[1] + gene]; value != 0)
                        sorter.add_entry(left + gene, top + cell, value);
                }
            }
        }
    }
    return sorter.build_matrix();
}

}  // namespace

std::size_t validate_length(const hdf5::Node& node, double length) {
    if (!(length >= 0 && length <= 0x1p53) || length != std::floor(length)) node.throw_corruption_error();
    return static_cast<std::size_t>(length);
}

std::vector<double> Hdf5Matrix::sample_values() const {
    const hdf5::Node data = form == Form::dense ? node : node / "data";
    const hsize_t length = form == Form::dense ? cells : data.get_length();
    const hsize_t window_length = form == Form::dense ? sample_window_length / (genes + 1) + 1 : sample_window_length;
    std::vector<double> values;
    for (hsize_t first = 0; first < length;
         first += std::max<hsize_t>(window_length, length / sample_window_count + 1)) {
        const hsize_t count = std::min(window_length, length - first);
        std::ranges::copy(
            form == Form::dense ? data.read_numbers({first, 0}, {count, genes}) : data.read_numbers({first}, {count}),
            std::back_inserter(values));
    }
    return values;
}

SparseMatrix Hdf5Matrix::open_matrix(const std::string& path) const {
    if (form == Form::dense) return sort_dense(*this);
    auto stored = std::make_shared<const CompressedArrays>(node, form == Form::by_cell ? cells : genes);
    // R's writers may compress a whole array as one chunk, which every block would decompress again.
    if (form == Form::by_gene || stored->get_chunk_length() > values_per_batch) return sort_compressed(*this, *stored);
    return stream_csr_matrix(*this, std::move(stored), path);
}

}  // namespace gclust::io

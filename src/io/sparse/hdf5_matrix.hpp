#pragma once

#include <optional>

#include "io/hdf5/node.hpp"
#include "io/sparse/sparse_matrix.hpp"

namespace gclust::io {

/// A matrix in an HDF5 file.
struct Hdf5Matrix {
    enum class Form { by_cell, by_gene, dense };

    hdf5::Node node;  // a group of `data`, `indices` and `indptr`, or a data set with cells in rows
    Form form;
    std::size_t genes;
    std::size_t cells;

    /// Some thousands of its values, from several places.
    std::vector<double> sample_values() const;

    /// One that lies by cell is read from the file each time, and its errors then name `path`. The others are sorted
    /// by cell now.
    SparseMatrix open_matrix(const std::string& path) const;
};

/// A length that `node` declares for itself.
std::size_t validate_length(const hdf5::Node& node, double length);

}  // namespace gclust::io

#pragma once

#include <memory>

#include "io/sparse/sparse_matrix.hpp"

namespace gclust::io {

/// The memory budget shared by all sorters (80 million counts). The excess spills to temporary files.
inline constexpr std::size_t sorted_bytes_in_memory = 400'000'000;

/// Bucket-sorts matrix entries by cell, in time linear in the entry count.
class CellSorter {
public:
    CellSorter(std::size_t genes, std::size_t cells, std::size_t memory = sorted_bytes_in_memory);

    /// `gene` and `cell` must be in range.
    void add_entry(Index gene, Index cell, double value);
    SparseMatrix build_matrix();

private:
    class Store;
    std::shared_ptr<Store> store_;
};

}  // namespace gclust::io

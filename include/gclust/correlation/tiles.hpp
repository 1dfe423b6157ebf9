#pragma once

#include <functional>
#include <span>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// Similarities between two runs of genes. Rows and columns count positions in the lists given to the engine.
struct Tile {
    std::size_t first_row;
    std::size_t rows;
    std::size_t first_column;
    std::size_t columns;
    float* values;  // NaN for a pair to skip, and from `columns` to the end of each row

    float* get_row(std::size_t i) const { return values + i * tile_size; }
};

using TileConsumer = std::function<void(const Tile&)>;

/// Visits each pair of `genes` once, with the earlier one as the row. Concurrent tiles share no gene, and each gene's
/// tiles come in a fixed order: a consumer needs no lock to update per-gene totals, and gets bit-identical results for
/// any thread count.
void for_each_pair_tile(const TileSource& source, std::span<const Index> genes, const TileConsumer& consume);

/// Visits each pair in both orders at the cost of one, without the diagonal. A band of columns is processed by one
/// thread at a time, with the rows in cyclic order from an arbitrary start.
void for_each_tile_both_ways(const TileSource& source, std::span<const Index> genes, const TileConsumer& consume);

/// Visits every gene of `rows` against every gene of `columns`, including the diagonal. One thread processes each band
/// of columns, from the first row to the last.
void for_each_cross_tile(const TileSource& source, std::span<const Index> rows, std::span<const Index> columns,
                         const TileConsumer& consume);

}  // namespace gclust

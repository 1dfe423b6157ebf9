#pragma once

#include <algorithm>
#include <vector>

#include "core/parallel.hpp"
#include "gclust/core/matrix_view.hpp"
#include "gclust/core/progress.hpp"

namespace gclust {

/// One pass over a sparse view. Blocks are read and mapped by `make(first column, block)` in parallel, and the calling
/// thread passes the results to `consume` in column order. The blocks do not depend on the thread count.
template <class Make, class Take>
void map_blocks_in_order(const MatrixView& view, const Progress& progress, std::string_view stage, Make make,
                         Take consume) {
    // Some megabytes of single cells.
    constexpr std::size_t block_columns = 512;
    const std::size_t blocks = (view.get_column_count() + block_columns - 1) / block_columns,
                      batch_size = 4 * get_thread_count();
    std::vector<std::invoke_result_t<Make, std::size_t, SparseBlock&>> made(batch_size);
    for (std::size_t done = 0; done < blocks; done += batch_size) {
        if (progress) progress(stage, static_cast<double>(done) / static_cast<double>(blocks));
        made.resize(std::min(batch_size, blocks - done));
        parallel_for(made.size(), [&](std::size_t i) {
            const std::size_t first = (done + i) * block_columns;
            SparseBlock block;
            view.read_columns(first, std::min(block_columns, view.get_column_count() - first), block);
            made[i] = make(first, block);
        });
        for (auto& one : made) consume(one);
    }
}

}  // namespace gclust

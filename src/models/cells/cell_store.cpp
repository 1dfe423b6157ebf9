#include "models/cells/cell_store.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "models/cells/cell_values.hpp"

#include "core/memory.hpp"
#include "core/parallel.hpp"
#include "models/cells/amplification.hpp"

namespace gclust {

double CellStore::get_default_cache_bytes() {
    // With this, a million cells and their scores fit in 4 GB.
    return std::min(2e9, get_memory_limit() / 4);
}

CellStore::CellStore(const TableView& counts, Progress progress, double cache_bytes,
                     std::optional<std::size_t> min_cell_counts)
    : counts_(counts.values),
      progress_(std::move(progress)),
      values_(recognise_cell_values(counts_)),
      rows_(scatter_elements<Index>(make_index_range(get_gene_count()), order_by_name(counts.genes), get_gene_count(),
                                    0)),
      count_of_level_(UINT16_MAX + 1) {
    for (std::size_t level = 0; level < count_of_level_.size(); ++level)
        count_of_level_[level] = std::expm1(CellBlock::step * static_cast<double>(level));
    scan_cells(cache_bytes);
    // Totals are sums of quantised counts, so the threshold is lowered by their largest rounding error.
    const double threshold = min_cell_counts ? static_cast<double>(*min_cell_counts) * (1 - CellBlock::step)
                                             : find_empty_droplet_threshold();
    std::vector<bool> is_excluded(get_cell_count());
    for (std::size_t cell = 0; cell < is_excluded.size(); ++cell) is_excluded[cell] = totals_[cell] < threshold;
    exclude_cells(is_excluded);
    if (!is_amplified(*this)) return;
    amplification_ = estimate_amplification(*this);
    scan_cells(cache_bytes);
    exclude_cells(is_excluded);
}

/// Reads all cells, fills the cache, and computes the statistics of cells and genes.
void CellStore::scan_cells(double cache_bytes) {
    cached_blocks_.clear();
    depths_ = totals_ = std::vector<double>(get_cell_count());
    detected_gene_counts_.assign(get_cell_count(), 0);
    level_sums_.assign(get_gene_count(), 0);
    detection_counts_.assign(get_gene_count(), 0);
    std::vector<double> depth_of_level(count_of_level_.size());
    std::ranges::transform(count_of_level_, depth_of_level.begin(),
                           [](double count) { return std::pow(count, depth_power); });
    std::vector<std::shared_ptr<const CellBlock>> kept;
    for_each_batch("reading cells", [&](CellBatch batch) {
        parallel_for(batch.size(), [&](std::size_t i) {
            const CellBlock& block = *batch[i];
            for (std::size_t at = 0; at < block.cells.size(); ++at) {
                depths_[block.first + block.cells[at]] += depth_of_level[block.levels[at]];
                totals_[block.first + block.cells[at]] += count_of_level_[block.levels[at]];
                ++detected_gene_counts_[block.first + block.cells[at]];
            }
        });
        parallel_for_chunks(get_gene_count(), 1024, [&](std::size_t begin, std::size_t end) {
            for (const auto& block : batch) {
                const std::uint16_t* const levels = block->levels.data();
                for (std::size_t gene = begin; gene < end; ++gene) {
                    detection_counts_[gene] += block->starts[gene + 1] - block->starts[gene];
                    level_sums_[gene] = std::accumulate(levels + block->starts[gene], levels + block->starts[gene + 1],
                                                        level_sums_[gene]);
                }
            }
        });
        for (const auto& block : batch) {
            cache_bytes -= static_cast<double>(3 * block->cells.size() + 4 * block->starts.size());
            if (cache_bytes >= 0) kept.push_back(block);
        }
    });
    cached_blocks_ = std::move(kept);
}

/// Empty droplets hold only ambient RNA, and their noise would outweigh the cells. They are a large part of an
/// unfiltered matrix. In any other table the few cells with low counts are small or cut cells, and the result is 0.
double CellStore::find_empty_droplet_threshold() const {
    constexpr double max_empty_counts = 200, max_relative_counts = 0.1, min_empty_fraction = 1.0 / 3;
    // The typical cell is the one that holds the median count, since most barcodes may be empty.
    std::vector<double> sorted = totals_;
    std::ranges::sort(sorted);
    double remaining = std::accumulate(sorted.begin(), sorted.end(), 0.0) / 2;
    const double typical = *std::ranges::find_if(sorted, [&](double total) { return (remaining -= total) <= 0; });
    const double threshold = std::min(max_empty_counts, max_relative_counts * typical);
    const auto empty_count = static_cast<double>(std::ranges::lower_bound(sorted, threshold) - sorted.begin());
    return empty_count >= min_empty_fraction * static_cast<double>(sorted.size()) ? threshold : 0;
}

void CellStore::exclude_cells(const std::vector<bool>& is_excluded) {
    nonempty_count_ = 0;
    for (std::size_t cell = 0; cell < get_cell_count(); ++cell) {
        if (is_excluded[cell]) totals_[cell] = depths_[cell] = 0;
        nonempty_count_ += totals_[cell] > 0 ? 1 : 0;
    }
}

CellBlock CellStore::read_block(std::size_t index) const {
    CellBlock block;
    block.first = index * CellBlock::max_cells;
    block.count = std::min(CellBlock::max_cells, get_cell_count() - block.first);
    SparseBlock read;
    counts_.read_columns(block.first, block.count, read);

    constexpr float highest_level = UINT16_MAX;
    std::vector<std::uint32_t> next(get_gene_count() + 1);
    for (std::size_t cell = 0; cell < block.count; ++cell) {
        const auto values =
            std::span(read.values).subspan(read.starts[cell], read.starts[cell + 1] - read.starts[cell]);
        convert_to_log_counts(values_, values);
        if (has_estimated_molecules()) convert_to_log_molecules(amplification_[block.first + cell], values);
    }
    // A file may list zeros.
    for (std::size_t at = 0; at < read.rows.size(); ++at) {
        read.rows[at] = rows_[read.rows[at]];
        next[read.rows[at] + 1] += read.values[at] > 0 ? 1 : 0;
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    block.starts = next;
    block.cells.resize(next.back());
    block.levels.resize(next.back());
    // Through plain pointers, since a store of a byte could change any vector as far as the compiler knows.
    std::uint8_t* const cells = block.cells.data();
    std::uint16_t* const levels = block.levels.data();
    std::uint32_t* const places = next.data();
    const Index* const rows = read.rows.data();
    const float* const logs = read.values.data();
    for (std::size_t cell = 0; cell < block.count; ++cell) {
        for (std::size_t at = read.starts[cell], end = read.starts[cell + 1]; at < end; ++at) {
            if (logs[at] == 0) continue;
            const std::uint32_t to = places[rows[at]]++;
            cells[to] = static_cast<std::uint8_t>(cell);
            levels[to] = static_cast<std::uint16_t>(std::min(highest_level, logs[at] / CellBlock::step + 0.5F));
        }
    }
    return block;
}

void CellStore::for_each_batch(std::string_view stage, const std::function<void(CellBatch)>& visit) const {
    const std::size_t blocks = (get_cell_count() + CellBlock::max_cells - 1) / CellBlock::max_cells;
    for (std::size_t first = 0; first < blocks; first += blocks_per_batch) {
        if (progress_) progress_(stage, static_cast<double>(first) / static_cast<double>(blocks));
        std::vector<std::shared_ptr<const CellBlock>> batch(std::min(blocks_per_batch, blocks - first));
        parallel_for(batch.size(), [&](std::size_t i) {
            batch[i] = first + i < cached_blocks_.size() ? cached_blocks_[first + i]
                                                         : std::make_shared<CellBlock>(read_block(first + i));
        });
        visit(batch);
    }
}

}  // namespace gclust

#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "gclust/models/cells/cell_model.hpp"

namespace gclust {

/// The log counts of consecutive cells, stored by gene in three bytes per entry. One vector per cell of a block fits in
/// the L1 or L2 cache during a loop over the genes.
struct CellBlock {
    static constexpr std::size_t max_cells = 256;
    /// The quantisation step of `levels`, in natural logarithms.
    static constexpr float step = 1.0F / 2048;

    std::size_t first = 0;
    std::size_t count = 0;
    std::vector<std::uint32_t> starts;  // each gene's offset into `cells` and `levels`, then the total size
    std::vector<std::uint8_t> cells;    // relative to `first`
    std::vector<std::uint16_t> levels;
};

using CellBatch = std::span<const std::shared_ptr<const CellBlock>>;

/// Supports repeated passes over all cells. It caches blocks up to `cache_bytes`, and rereads the others. Genes are
/// indexed in the order of their names.
class CellStore {
public:
    static constexpr std::size_t blocks_per_batch = 32;
    /// Any error in a cell's depth is shared by its genes, and would make a module. A plain total has the noise of the
    /// few most abundant genes, and a sum of logarithms that of the rare ones. Between them both are too small to show.
    static constexpr double depth_power = 0.7;

    /// The counts must be a sparse view.
    CellStore(const TableView& counts, Progress progress, double cache_bytes = get_default_cache_bytes(),
              std::optional<std::size_t> min_cell_counts = {});

    static double get_default_cache_bytes();

    CellValues get_value_kind() const { return values_; }
    std::size_t get_cell_count() const { return counts_.get_column_count(); }
    std::size_t get_gene_count() const { return counts_.get_row_count(); }
    /// The store's row index of each gene of the table.
    const std::vector<Index>& get_rows() const { return rows_; }
    /// Each cell's sum of counts, each to the power `depth_power`.
    const std::vector<double>& get_depths() const { return depths_; }
    /// Each cell's total count. Depth and total are 0 for a cell that is excluded.
    const std::vector<double>& get_totals() const { return totals_; }
    std::size_t get_nonempty_count() const { return nonempty_count_; }
    double decode_count(std::uint16_t level) const { return count_of_level_[level]; }
    /// For each gene, the sum of its levels. It is independent of the gene's name and of the order of the cells.
    const std::vector<std::uint64_t>& get_level_sums() const { return level_sums_; }
    /// For each cell, the number of genes detected in it.
    const std::vector<Index>& get_detected_gene_counts() const { return detected_gene_counts_; }
    bool is_panel() const { return get_gene_count() <= max_panel_genes; }
    /// Whether the levels are estimated molecules; see amplification.hpp.
    bool has_estimated_molecules() const { return !amplification_.empty(); }
    /// For each gene, the number of cells in which it is detected.
    const std::vector<Index>& get_detection_counts() const { return detection_counts_; }

    /// Calls `visit` on this thread, for the batches in order.
    void for_each_batch(std::string_view stage, const std::function<void(CellBatch)>& visit) const;

private:
    CellBlock read_block(std::size_t index) const;
    void scan_cells(double cache_bytes);
    double find_empty_droplet_threshold() const;
    void exclude_cells(const std::vector<bool>& is_excluded);

    MatrixView counts_;
    Progress progress_;
    CellValues values_;
    std::vector<Index> rows_;
    std::vector<std::shared_ptr<const CellBlock>> cached_blocks_;
    std::vector<double> count_of_level_;
    std::vector<double> depths_;
    std::vector<double> totals_;
    std::size_t nonempty_count_ = 0;
    std::vector<std::uint64_t> level_sums_;
    std::vector<Index> detected_gene_counts_;
    std::vector<double> amplification_;  // each cell's reads per molecule; empty for UMI counts
    std::vector<Index> detection_counts_;
};

}  // namespace gclust

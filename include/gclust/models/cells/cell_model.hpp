#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "gclust/core/partition.hpp"
#include "gclust/core/progress.hpp"
#include "gclust/core/table.hpp"

namespace gclust {

/// A table with at most this many genes is a targeted panel, in which a cell type may have only two markers.
inline constexpr std::size_t max_panel_genes = 1000;

/// The genes and cells to exclude from a model.
struct CellFilters {
    /// A gene must be detected in this many cells. Fewer could not give a module the support that it needs.
    std::size_t min_gene_cells = 8;
    /// A cell must have this many counts. If unset, only the empty droplets of an unfiltered matrix are excluded.
    std::optional<std::size_t> min_cell_counts = {};
    std::vector<Index> excluded_genes = {};  // row indices; their counts still contribute to depth
};

/// The kind of values in a single-cell matrix.
enum class CellValues {
    counts,
    estimated_counts,   // fractional, as from multi-mapped reads or ambient RNA correction
    scaled_counts,      // each cell's counts times a size factor, which can be inverted
    log_scaled_counts,  // log1p of scaled counts, also invertible
    log2_scaled_counts,
    log10_scaled_counts,
    logarithms,  // not invertible, and used unchanged
};

inline bool is_restored(CellValues values) {
    return values != CellValues::counts && values != CellValues::estimated_counts && values != CellValues::logarithms;
}

/// The covariates that are regressed out of every gene, in addition to sequencing depth.
struct CellDesign {
    std::vector<Index> groups = {};  // zero-based group index of each cell; empty for one group
    std::vector<std::vector<double>> numeric_covariates = {};  // each has a separate slope in each group
};

/// The number of coefficients that describe a gene's dependence on depth, in each group of cells.
inline constexpr std::size_t depth_term_count = 4;

CellDesign select_cells(CellDesign design, std::span<const Index> cells);

/// The genes' coordinates on the leading principal components of the cells. In each table the Pearson r of two rows is
/// the cosine between two genes, which excludes most of the sampling noise. An excluded gene has a constant row.
struct GeneProfiles {
    TableView plain;
    /// With the variance of broad structure, such as batches, equalized across genes. Significance is tested on these.
    TableView equalized;
};

/// Statistics of each gene (rows) against each module's factor (columns).
struct GeneFits {
    Matrix r;
    Matrix leave_one_out_r;  // excludes the gene's own contribution to the factor
    /// `leave_one_out_r` in standard errors, as a signed root likelihood ratio, which is valid for rare genes and rare
    /// cells.
    Matrix z;
    /// The same with the empirical variance of the per-cell terms. It is bounded by the square root of the number of
    /// contributing cells.
    Matrix support;
    std::size_t min_supported_genes;  // three, or two in a panel
};

/// Single cells as residuals: each gene's log counts after regressing out depth and the design, at unit variance. The
/// residual matrix is implicit; each call makes a few passes over the sparse counts. docs/methods.md has the formulas.
class CellModel {
public:
    /// Throws a DataError for missing or negative values, or if too few genes pass `filters`.
    CellModel(const TableView& counts, const CellDesign& design, const Progress& progress = {},
              const CellFilters& filters = {});

    /// The same model with other rows: gene i is row `positions[i]` of the table, or is absent if that is out of range.
    CellModel reindex_genes(std::vector<std::string> genes, std::span<const Index> positions) const;

    CellValues get_value_kind() const;
    /// Whether the values were reads without UMIs, and were converted to estimated molecules.
    bool is_amplified() const;
    bool is_panel() const;
    const CellFilters& get_filters() const { return filters_; }
    std::size_t get_usable_count() const;
    std::size_t get_nonempty_count() const;
    std::size_t get_cell_count() const;
    /// The cells that have no counts, or too few for the filters.
    std::vector<Index> get_empty_cells() const;
    bool is_usable(Index gene) const;

    GeneProfiles find_profiles() const;

    /// Each gene's r with the rest of its module. If `signs` has a 1 or -1 for a gene, it keeps that sign.
    std::vector<double> compute_gene_weights(const Partition& partition, std::span<const double> signs = {}) const;

    /// A module's factor is the sum of its genes' residuals with these weights, of which there is one for each gene.
    GeneFits fit_genes(const Partition& partition, std::span<const double> weights) const;

    /// `fit_genes` for the members of the modules only.
    GeneFits fit_members(const Partition& partition, std::span<const double> weights) const;

    /// The r across cells between each two of `genes`, which must be usable.
    Matrix correlate_genes(std::span<const Index> genes) const;

    /// Row m - 1 is module m's weighted fraction of each cell's counts after the design is regressed out, as a centred
    /// unit vector. It is `missing` for an empty cell, and for a module without a usable gene.
    Matrix score_cells(const Partition& partition, std::span<const double> weights) const;

    /// The same with the `weights`, the mean and the standard deviation of `reference`, which has the same genes.
    Matrix score_cells(const Partition& partition, std::span<const double> weights, const CellModel& reference) const;

    /// For each cell, the logarithm of its total count (row 0) and its number of detected genes (row 1); `missing` if
    /// it is empty.
    Matrix get_cell_statistics() const;

    /// Log counts at the median depth, for the given cells.
    MatrixView get_log_expression(std::span<const Index> cells) const;

private:
    struct Fitted;

    /// The coefficient of each gene's count fraction in its module's score; 0 if the gene is not usable.
    std::vector<double> compute_score_coefficients(std::span<const double> weights) const;
    /// Unscaled scores, with the cells in fitted order.
    Matrix sum_count_fractions(const Partition& partition, std::span<const double> coefficients) const;
    Matrix restore_cell_order(Matrix scores) const;

    CellFilters filters_;

    std::vector<Index> order_;  // the table's column index of each fitted cell
    std::shared_ptr<const Fitted> fitted_;
    std::vector<std::string> genes_;
    std::vector<Index> rows_;  // each gene's row index in `fitted_`
};

/// The mean r^2 of a module's usable genes with its factor; NaN without any.
double compute_variance_explained(const GeneFits& fits, Index module, std::span<const Index> members);

/// Whether `min_supported_genes` of a module's genes follow its factor in more than a few cells.
bool has_support(const GeneFits& fits, Index module, std::span<const Index> members);

}  // namespace gclust

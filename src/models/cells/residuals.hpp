#pragma once

#include "models/cells/cell_basis.hpp"
#include "models/cells/cell_store.hpp"
#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

/// The implicit matrix Z of cells x genes with unit columns: the scaled log counts minus their projection on the basis.
/// Genes are indexed as in the store, and unusable genes are zero.
class Residuals {
public:
    /// `filters.excluded_genes` are row indices of the table that `store` was made from.
    Residuals(CellStore store, const CellDesign& design, const CellFilters& filters = {});

    const CellStore& get_store() const { return store_; }
    const CellDesign& get_design() const { return design_; }
    const CellBasis& get_basis() const { return basis_; }
    const std::vector<Index>& get_usable_genes() const { return usable_; }
    bool is_usable(Index gene) const { return gene < inverse_lengths_.size() && inverse_lengths_[gene] > 0; }
    /// Each gene's mean log count.
    const std::vector<double>& get_means() const { return means_; }

    /// Sums over the cells, for the scores S = Z W.
    struct Products {
        PaddedFloatMatrix products;        // Z' S
        std::vector<double> squares;       // of each score
        PaddedFloatMatrix variances = {};  // the same product with both sides squared
    };

    struct Request {
        std::string_view stage;
        std::span<const Index> weighted_genes;  // the genes that have weights
        std::span<const Index> output_genes;    // the genes whose products are needed
        bool with_variances = false;
        /// For each gene, the one-based column whose variance excludes the gene's own contribution to the score, or 0.
        std::span<const Index> own = {};
    };

    /// One pass over the cells. `weights` has a row for every gene.
    Products multiply_weights(const PaddedFloatMatrix& weights, const Request& request) const;

    struct Term {
        Index gene;
        Index module;  // from 0
        double coefficient;
    };

    /// The derivative of a usable gene's residual with respect to its count, at the gene's mean.
    double get_count_slope(Index gene) const;

    /// For each module (rows), its genes' weighted fraction of each cell's counts; `missing` in an empty cell. It is
    /// linear in the counts, so its mean in a group of cells is independent of sequencing depth.
    Matrix sum_count_fractions(std::span<const Term> terms, std::size_t modules) const;

private:
    struct ScoredBlock;

    void fit_genes();
    ScoredBlock score_block(const CellBlock& block, const PaddedFloatMatrix& weights, const PaddedFloatMatrix& in_basis,
                            const Request& request) const;
    void prepare_variances(const CellBlock& block, const PaddedFloatMatrix& weights, const Request& request,
                           ScoredBlock& scored) const;
    void add_fitted_squares(const PaddedFloatMatrix& by_pair, std::span<const Index> genes,
                            PaddedFloatMatrix& variances) const;

    CellStore store_;
    CellDesign design_;
    CellBasis basis_;
    std::vector<Index> usable_;
    std::vector<double> means_;
    std::vector<float> inverse_lengths_;  // of the residuals before they are scaled; 0 for a gene that is not usable
    PaddedFloatMatrix coefficients_;      // of each gene in the basis, likewise before
};

}  // namespace gclust

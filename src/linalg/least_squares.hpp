#pragma once

#include <Eigen/Core>

// The factorisations behind every least-squares fit.
namespace gclust {

/// A matrix is taken as rank-deficient where its relative pivot falls below this, as in R's `lm`.
inline constexpr double rank_tolerance = 1e-7;

/// A QR factorisation that grows by one column at a time. As in R's `lm`, a column that the earlier ones explain is
/// dropped, so the rank that a term adds is its degrees of freedom.
class OrthonormalBasis {
public:
    OrthonormalBasis() = default;
    OrthonormalBasis(Eigen::Index row_count, Eigen::Index max_column_count);

    /// Returns the norm of the column's residuals, or 0 if that is under `rank_tolerance * reference_norm` and the
    /// column is dropped.
    double add_column(Eigen::VectorXd column, double reference_norm);

    Eigen::Index get_rank() const { return rank_; }
    /// In the order in which they were added.
    auto get_columns() const { return columns_.leftCols(rank_); }

    /// Replaces `values` by their least-squares residuals.
    void subtract_projection(Eigen::VectorXd& values) const;

private:
    Eigen::MatrixXd columns_;
    Eigen::Index rank_ = 0;
};

/// The solution of normal equations, for a design with too many rows to store.
struct GramInverse {
    Eigen::MatrixXd inverse;     // a generalised inverse
    Eigen::MatrixXd null_space;  // unit columns: the combinations of coefficients that are not estimable
    Eigen::Index rank = 0;
};

/// `gram` is X'X, and `reference_norms` has a positive entry for each column of X, as for `add_column`.
GramInverse invert_gram_matrix(const Eigen::MatrixXd& gram, const Eigen::VectorXd& reference_norms);

}  // namespace gclust

#include "linalg/least_squares.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>

namespace gclust {

OrthonormalBasis::OrthonormalBasis(Eigen::Index row_count, Eigen::Index max_column_count)
    : columns_(row_count, std::min(row_count, max_column_count)) {}

double OrthonormalBasis::add_column(Eigen::VectorXd column, double reference_norm) {
    // The second pass removes the rounding error that the first leaves in a nearly collinear column.
    subtract_projection(column);
    subtract_projection(column);
    const double norm = column.norm();
    if (rank_ == columns_.cols() || !(norm > rank_tolerance * reference_norm)) return 0;
    columns_.col(rank_++) = column / norm;
    return norm;
}

void OrthonormalBasis::subtract_projection(Eigen::VectorXd& values) const {
    if (rank_ > 0) values -= get_columns() * (get_columns().transpose() * values);
}

GramInverse invert_gram_matrix(const Eigen::MatrixXd& gram, const Eigen::VectorXd& reference_norms) {
    if (gram.size() == 0) return {};
    const Eigen::VectorXd scales = reference_norms.cwiseInverse();
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(scales.asDiagonal() * gram * scales.asDiagonal());
    const Eigen::MatrixXd directions = scales.asDiagonal() * solver.eigenvectors();
    const Eigen::Index rank = (solver.eigenvalues().array() > rank_tolerance).count();
    const Eigen::MatrixXd estimable = directions.rightCols(rank);
    return {(estimable * solver.eigenvalues().tail(rank).cwiseInverse().asDiagonal()) * estimable.transpose(),
            directions.leftCols(gram.cols() - rank).colwise().normalized(), rank};
}

}  // namespace gclust

#include "models/covariance/decompose.hpp"

#include <Eigen/Eigenvalues>
#include <Eigen/QR>

namespace gclust {
namespace {

// Eigen stores by columns, so each of our rows is a column there.
Eigen::MatrixXf to_eigen_columns(const PaddedFloatMatrix& rows) {
    return Eigen::Map<const Eigen::MatrixXf, 0, Eigen::OuterStride<>>(rows[0].data(), rows.get_width(), rows.size(),
                                                                      Eigen::OuterStride<>(rows.get_stride()));
}

PaddedFloatMatrix from_eigen_columns(const Eigen::MatrixXf& columns) {
    PaddedFloatMatrix rows(columns.cols(), columns.rows());
    for (std::size_t i = 0; i < rows.size(); ++i) std::copy_n(columns.col(i).data(), rows.get_width(), rows[i].begin());
    return rows;
}

}  // namespace

PaddedFloatMatrix Spectrum::reconstruct_with_eigenvalues(const std::vector<double>& others) const {
    PaddedFloatMatrix scaled(vectors.size(), vectors.get_width());
    for (std::size_t i = 0; i < others.size(); ++i) add_scaled(scaled[i], static_cast<float>(others[i]), vectors[i]);
    return compute_cross_product(scaled, vectors);
}

Spectrum decompose_symmetric(const PaddedFloatMatrix& symmetric) {
    const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXf> solver(to_eigen_columns(symmetric));
    return {{solver.eigenvalues().begin(), solver.eigenvalues().end()}, from_eigen_columns(solver.eigenvectors())};
}

PaddedFloatMatrix orthonormalise_rows(const PaddedFloatMatrix& rows) {
    const Eigen::HouseholderQR<Eigen::MatrixXf> solver(to_eigen_columns(rows));
    return from_eigen_columns(solver.householderQ() * Eigen::MatrixXf::Identity(rows.get_width(), rows.size()));
}

}  // namespace gclust

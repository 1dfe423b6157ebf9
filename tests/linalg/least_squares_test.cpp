#include "linalg/least_squares.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace gclust::test {
namespace {

/// Five columns of rank 4: the fourth is the sum of the first two.
Eigen::MatrixXd draw_deficient_design(std::uint64_t seed) {
    Random random(seed);
    Eigen::MatrixXd design(30, 5);
    for (double& value : design.reshaped()) value = random.draw_normal();
    design.col(3) = design.col(0) + design.col(1);
    design.col(4) *= 1e9;
    return design;
}

TEST(LeastSquares, BothFactorisationsGiveTheRankAndResidualsOrthogonalToTheDesign) {
    for (std::uint64_t seed = 1; seed <= 10; ++seed) {
        const Eigen::MatrixXd design = draw_deficient_design(seed);
        const Eigen::VectorXd values = draw_deficient_design(seed + 100).col(0);
        OrthonormalBasis basis(30, 5);
        for (Eigen::Index j = 0; j < 5; ++j)
            EXPECT_EQ(basis.add_column(design.col(j), design.col(j).norm()) > 0, j != 3);
        Eigen::VectorXd residuals = values;
        basis.subtract_projection(residuals);
        EXPECT_LT((design.colwise().normalized().transpose() * residuals).norm(), 1e-12);

        const GramInverse gram = invert_gram_matrix(design.transpose() * design, design.colwise().norm());
        EXPECT_EQ(gram.rank, 4);
        EXPECT_LT((values - design * (gram.inverse * (design.transpose() * values)) - residuals).norm(), 1e-10);
        EXPECT_LT((design * gram.null_space).norm(), 1e-10);
    }
}

TEST(LeastSquares, ANearlyCollinearColumnIsKeptAboveTheToleranceAndStaysOrthogonal) {
    const Eigen::MatrixXd design = draw_deficient_design(1);
    OrthonormalBasis basis(30, 3);
    const double norm = basis.add_column(design.col(0), 1);
    EXPECT_EQ(basis.add_column(design.col(0) + rank_tolerance / 10 * design.col(1), norm), 0);
    EXPECT_GT(basis.add_column(design.col(0) + rank_tolerance * 10 * design.col(1), norm), 0);
    EXPECT_TRUE((basis.get_columns().transpose() * basis.get_columns()).isIdentity(1e-14));
}

}  // namespace
}  // namespace gclust::test

// Lanczos iteration. It stops where the Krylov space closes, which is the rule on the degenerate block graphs of
// modularity and the low-rank matrices of small modules; Spectra 1.0 returns wrong vectors there.
#include "linalg/leading_eigenvector.hpp"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "core/vectors.hpp"
#include "gclust/core/matrix.hpp"

namespace gclust {
namespace {

constexpr std::size_t max_basis_vectors = 32;

/// Solving the small problem costs more than a step does.
constexpr std::size_t steps_between_checks = 8;

using KrylovMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, 0, max_basis_vectors, max_basis_vectors>;
using KrylovVector = Eigen::Matrix<double, Eigen::Dynamic, 1, 0, max_basis_vectors, 1>;

}  // namespace

Eigenpair compute_leading_eigenvector(const SymmetricOperator& multiply, std::vector<double> start,
                                      const EigenOptions& options) {
    Eigenpair best{0, std::move(start)};
    if (normalise_vector(best.vector) == 0) return best;
    const std::size_t max_steps = std::min(max_basis_vectors, best.vector.size());
    Matrix basis = Matrix::make_uninitialised(max_steps + 1, best.vector.size());
    KrylovVector diagonal(max_steps), off_diagonal(max_steps);
    Eigen::SelfAdjointEigenSolver<KrylovMatrix> solver;
    double scale = 0;

    for (std::size_t products = 0;;) {
        std::copy(best.vector.begin(), best.vector.end(), basis.get_row(0).begin());
        bool done = false;
        Eigen::Index steps = 0;
        while (!done && steps < diagonal.size()) {
            const auto next = basis.get_row(steps + 1);
            multiply(basis.get_row(steps), next);
            diagonal[steps] = compute_dot(next, basis.get_row(steps));
            for (Eigen::Index i = steps; i >= 0; --i)
                add_scaled(next, -compute_dot(next, basis.get_row(i)), basis.get_row(i));
            const double rest = off_diagonal[steps] = normalise_vector(next);
            scale = std::max({scale, std::abs(diagonal[steps]), rest});
            ++steps;
            done = ++products >= options.max_products || rest <= options.tolerance * scale;
            if (scale == 0) return best;
            if (!done && steps < diagonal.size() && steps % steps_between_checks != 0) continue;
            solver.computeFromTridiagonal(diagonal.head(steps) / scale, off_diagonal.head(steps - 1) / scale);
            done = done || rest * std::abs(solver.eigenvectors()(steps - 1, steps - 1)) <= options.tolerance * scale;
        }
        best.value = solver.eigenvalues()[steps - 1] * scale;
        std::fill(best.vector.begin(), best.vector.end(), 0);
        for (Eigen::Index i = 0; i < steps; ++i)
            add_scaled(best.vector, solver.eigenvectors()(i, steps - 1), basis.get_row(i));
        normalise_vector(best.vector);
        if (done) return best;
    }
}

}  // namespace gclust

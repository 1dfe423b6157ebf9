#pragma once

#include <functional>
#include <span>
#include <vector>

namespace gclust {

/// Sets its second argument to a symmetric matrix times its first.
using SymmetricOperator = std::function<void(std::span<const double>, std::span<double>)>;

struct EigenOptions {
    double tolerance = 1e-6;  // of the residual, relative to the size of the matrix
    std::size_t max_products = 600;
};

struct Eigenpair {
    double value = 0;
    std::vector<double> vector;
};

/// The largest eigenvalue and its unit eigenvector in the Krylov space of `start`. Returns the current estimate after
/// `max_products` products.
Eigenpair compute_leading_eigenvector(const SymmetricOperator& multiply, std::vector<double> start,
                                      const EigenOptions& options = {});

}  // namespace gclust

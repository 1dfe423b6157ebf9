#include "linalg/leading_eigenvector.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "core/random.hpp"

namespace gclust::test {
namespace {

TEST(LeadingEigenvector, IsRightOnDegenerateBlockMatrices) {
    // Equal cliques, less their mean: the top eigenvalue is the clique's size, many times over.
    for (std::size_t cliques = 2; cliques <= 9; ++cliques) {
        for (std::size_t size : {1, 2, 7, 40}) {
            for (double scale : {1e-100, 1.0, 1e100}) {
                const std::size_t count = cliques * size;
                const auto multiply = [&](std::span<const double> in, std::span<double> out) {
                    std::vector<double> sums(cliques + 1);
                    for (std::size_t i = 0; i < count; ++i) sums[i / size] += in[i], sums[cliques] += in[i];
                    for (std::size_t i = 0; i < count; ++i)
                        out[i] = scale * (sums[i / size] - sums[cliques] / static_cast<double>(cliques));
                };
                std::vector<double> start(count), product(count);
                Random random(count);
                for (double& value : start) value = random.draw_normal();
                const Eigenpair found = compute_leading_eigenvector(multiply, start);
                EXPECT_NEAR(found.value / scale, static_cast<double>(size), 1e-9);
                multiply(found.vector, product);
                for (std::size_t i = 0; i < count; ++i) EXPECT_NEAR(product[i] / found.value, found.vector[i], 1e-7);
            }
        }
    }
}

TEST(LeadingEigenvector, TakesTheHighestValueAndNotTheLargest) {
    const auto multiply = [](std::span<const double> in, std::span<double> out) {
        for (std::size_t i = 0; i < in.size(); ++i) out[i] = (3 - static_cast<double>(i)) * in[i];
    };
    const Eigenpair found = compute_leading_eigenvector(multiply, std::vector<double>(200, 1), {.tolerance = 1e-10});
    EXPECT_NEAR(found.value, 3, 1e-8);
    EXPECT_NEAR(std::abs(found.vector[0]), 1, 1e-8);
}

}  // namespace
}  // namespace gclust::test

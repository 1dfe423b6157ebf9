#include "models/covariance/padded_float_matrix.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

PaddedFloatMatrix make_random_matrix(std::size_t count, std::size_t width) {
    PaddedFloatMatrix rows(count, width);
    Random random(count, width);
    for (std::size_t row = 0; row < count; ++row) {
        for (float& value : rows[row].first(width)) value = static_cast<float>(random.draw_normal());
    }
    return rows;
}

TEST(PaddedFloatMatrix, ProductsEqualPlainLoopsAndKeepTheirPadding) {
    for_each_simd_target([] {
        for (std::size_t width : {1, 16, 17, 40, 70}) {
            const PaddedFloatMatrix a = make_random_matrix(13, 5 * width), b = make_random_matrix(5 * width, width);
            for (const PaddedFloatMatrix& made :
                 {multiply_matrices(a, b), compute_cross_product(a.make_transpose(), b)}) {
                for (std::size_t i = 0; i < a.size(); ++i) {
                    for (std::size_t j = 0; j < made.get_stride(); ++j) {
                        double sum = 0;
                        for (std::size_t k = 0; k < b.size() && j < width; ++k) sum += a[i][k] * b[k][j];
                        ASSERT_NEAR(made[i][j], sum, 1e-4);
                    }
                }
            }
        }
    });
}

TEST(PaddedFloatMatrix, FindsTheValuesAboveTheirFloors) {
    const PaddedFloatMatrix rows = make_random_matrix(1, 150);
    PaddedFloatMatrix floors(1, 150);
    std::vector<Index> expected;
    for (Index i = 0; i < 150; ++i) {
        floors[0][i] = static_cast<float>(i) / 100;
        if (std::abs(rows[0][i]) > floors[0][i]) expected.push_back(i);
    }
    for_each_simd_target([&] {
        std::vector<Index> found(rows.get_stride());
        found.resize(find_indices_above(rows[0], floors[0], found.data()));
        EXPECT_EQ(found, expected);
    });
}

}  // namespace
}  // namespace gclust::test

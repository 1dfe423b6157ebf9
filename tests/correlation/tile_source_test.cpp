#include "gclust/correlation/tile_source.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "correlation/matrix_rows.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

Matrix compute_full_matrix(const TileSource& source) {
    const std::size_t genes = source.get_exclusions().size();
    Matrix matrix(genes, genes);
    stream_matrix(source,
                  [&](std::size_t first, std::span<const float> band) { std::ranges::copy(band, &matrix(first, 0)); });
    return matrix;
}

/// Both the tiles and `compute_exact` must give the expected value off the diagonal.
void expect_matrix(const TileSource& source, const Matrix& expected, double exact_tolerance = 1e-9) {
    for_each_simd_target([&] {
        const Matrix found = compute_full_matrix(source);
        const auto is_different = [](double x, double y, double by) {
            return std::isnan(x) != std::isnan(y) || std::abs(x - y) > by;
        };
        for (Index a = 0; a < found.get_row_count(); ++a) {
            for (Index b = 0; b < found.get_row_count(); ++b) {
                if (a == b) continue;
                if (is_different(found(a, b), expected(a, b), 1e-5) ||
                    is_different(source.compute_exact(a, b), expected(a, b), exact_tolerance)) {
                    FAIL() << a << ", " << b << ": " << found(a, b) << " and " << source.compute_exact(a, b) << ", not "
                           << expected(a, b);
                }
            }
        }
    });
}

Matrix compute_reference_matrix(const Table& table) {
    Matrix matrix(table.genes.size(), table.genes.size());
    for (std::size_t a = 0; a < matrix.get_row_count(); ++a) {
        for (std::size_t b = 0; b < a; ++b) matrix(a, b) = matrix(b, a) = compute_reference_correlation(table, a, b);
    }
    return matrix;
}

Table expected(const std::string& name) { return read_source_table("tests/expected/" + name + ".tsv"); }

TEST(TileSource, EqualsAPlainLoopForAnyShape) {
    for (const auto& [genes, samples] : {std::pair{2, 3}, {17, 5}, {49, 161}, {193, 40}, {200, 7}, {30, 5000}}) {
        const Table table = make_block_table({static_cast<std::size_t>(genes)}, 0.6, 0, samples);
        expect_matrix(*correlation_source(table), compute_reference_matrix(table));
    }
}

TEST(TileSource, EqualsAPlainLoopWithGapsAndOutliers) {
    for (double share : {0.02, 0.3}) {
        Table table = make_block_table({100, 100}, 0.5, 0, 21);
        for (std::size_t gene = 0; gene < 200; gene += 3) table.values(gene, gene % 21) = 1000;
        table = add_missing_values(table, share);
        expect_matrix(*correlation_source(table), compute_reference_matrix(table));
    }
}

TEST(TileSource, IgnoresOffsetAndScale) {
    const Table table = add_missing_values(make_block_table({20}, 0.5, 0, 30), 0.05);
    for (const auto& [offset, scale] : {std::pair{1e9, 1e-2}, {0, 1e-30}, {0, 1e-200}, {0, 1e200}}) {
        Table moved = table;
        for (double& value : moved.values.values()) value = offset + scale * value;
        expect_matrix(*correlation_source(moved), compute_reference_matrix(moved), 1e-7);
    }
}

TEST(TileSource, EqualsRForAllMethods) {
    const Table tied = expected("tied"), gappy = expected("gappy");
    expect_matrix(*correlation_source(tied, Method::pearson), expected("pearson").values);
    expect_matrix(*correlation_source(tied, Method::spearman), expected("spearman").values);
    expect_matrix(*correlation_source(tied, Method::kendall), expected("kendall").values);
    expect_matrix(*correlation_source(tied, Method::bicor), expected("bicor").values);
    expect_matrix(*correlation_source(gappy, Method::pearson), expected("gappy_pearson").values);
    expect_matrix(*correlation_source(gappy, Method::kendall), expected("gappy_kendall").values);
}

TEST(TileSource, TilesAgreeWithDoublePrecisionOverSeveralTilesAndRuns) {
    for (Method method : {Method::spearman, Method::kendall, Method::bicor}) {
        for (double share : {0.0, 0.25}) {
            const auto source =
                correlation_source(add_missing_values(make_block_table({195}, 0.5, 0, 66), share), method);
            for_each_simd_target([&] {
                const Matrix found = compute_full_matrix(*source);
                for (Index a = 1; a < 195; ++a) {
                    for (Index b : {0U, a / 2, a - 1}) {
                        ASSERT_THAT(found(b, a), testing::NanSensitiveDoubleNear(source->compute_exact(a, b), 1e-5));
                    }
                }
            });
        }
    }
}

TEST(TileSource, GivesNoRWithoutSharedSamplesOrVariance) {
    for (Method method : {Method::pearson, Method::spearman, Method::kendall, Method::bicor}) {
        const Table few = read_source_table("tests/forms/edge/few_shared.tsv");
        const Table flat = read_source_table("tests/forms/edge/constant_overlap.tsv");
        const auto r = [&](const Table& table, const char* a, const char* b) {
            const auto row = [&](const char* id) { return std::ranges::find(table.genes, id) - table.genes.begin(); };
            return compute_full_matrix(*correlation_source(table, method))
                .values()[row(a) * table.genes.size() + row(b)];
        };
        EXPECT_TRUE(std::isnan(r(few, "Early1", "Late1")));
        EXPECT_TRUE(std::isnan(r(few, "Early1", "Late2")));
        EXPECT_TRUE(std::isnan(r(flat, "Step1", "Half1")));
        EXPECT_FALSE(std::isnan(r(flat, "Step1", "Xmmp7")));
    }
}

TEST(TileSource, CopiesNeverExceedOne) {
    const Matrix found = compute_full_matrix(*correlation_source(make_block_table({60}, 1, 0, 33)));
    EXPECT_THAT(std::vector(found.values().begin(), found.values().end()),
                testing::Each(testing::AllOf(testing::Le(1), testing::Gt(0.99999))));
}

}  // namespace
}  // namespace gclust::test

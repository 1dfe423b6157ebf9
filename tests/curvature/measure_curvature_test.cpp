#include "gclust/clustering/curvature/measure_curvature.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "curvature/random_links.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

TEST(MeasureCurvature, EqualsACountOfAllTriples) {
    for (const auto& [inside, between] : {std::pair{0.0, 0.0}, {0.02, 0.01}, {0.9, 0.02}, {1, 1}}) {
        constexpr Index genes = 150;
        const std::vector<Link> links = make_random_links(genes, 70, inside, between, 1);
        Matrix linked(genes, genes);
        for (const Link& link : links) linked(link.a, link.b) = linked(link.b, link.a) = 1;
        std::vector<double> triangles(genes), degree(genes);
        for (Index gene = 0; gene < genes; ++gene) {
            for (Index other = 0; other < genes; ++other) degree[gene] += linked(gene, other);
            for (const Link& link : links) triangles[gene] += linked(gene, link.a) * linked(gene, link.b);
        }
        for_each_simd_target([&] {
            const Curvature found = measure_curvature(genes, links);
            EXPECT_EQ(found.triangles, triangles);
            for (Index gene = 0; gene < genes; ++gene) {
                EXPECT_EQ(found.degree[gene], degree[gene]);
                EXPECT_THAT(found.curvature[gene],
                            testing::NanSensitiveDoubleEq(2 * triangles[gene] / (degree[gene] * (degree[gene] - 1))));
            }
        });
    }
}

}  // namespace
}  // namespace gclust::test

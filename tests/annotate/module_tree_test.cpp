#include "gclust/annotate/module_tree.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "core/random.hpp"
#include "support/figures.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

using Groups = std::vector<std::vector<Index>>;

double compute_mean_distance(const Matrix& r, const std::vector<Index>& left, const std::vector<Index>& right) {
    double sum = 0;
    for (Index a : left) {
        for (Index b : right) sum += 1 - std::abs(r(a, b));
    }
    return sum / static_cast<double>(left.size() * right.size());
}

/// Replays the joins: each must be of the two closest branches left, and of leaves that lie side by side.
void expect_average_linkage(const Matrix& r) {
    const ModuleTree tree = link_modules(make_index_range(r.get_row_count()), r);
    Groups leaves;
    for (Index module : tree.modules) leaves.push_back({module});
    std::vector<Index> open = make_index_range(r.get_row_count());
    for (const auto& [left, right, height] : tree.joins) {
        EXPECT_NEAR(height, compute_mean_distance(r, leaves.at(left), leaves.at(right)), 1e-12);
        for (Index a : open) {
            for (Index b : open) ASSERT_TRUE(a == b || compute_mean_distance(r, leaves[a], leaves[b]) > height - 1e-12);
        }
        ASSERT_EQ(std::erase(open, left) + std::erase(open, right), 2);
        open.push_back(static_cast<Index>(leaves.size()));
        leaves.push_back(leaves[left]);
        leaves.back().insert(leaves.back().end(), leaves[right].begin(), leaves[right].end());
    }
    EXPECT_EQ(leaves.back(), tree.modules);
    EXPECT_THAT(tree.modules, testing::UnorderedElementsAreArray(make_index_range(r.get_row_count())));
}

TEST(ModuleTree, IsAverageLinkageEvenWithTies) {
    Random random(1);
    for (std::size_t count = 1; count < 24; ++count) {
        for (double steps : {2.0, 1e9}) {
            Matrix r(count, count, 1);
            for (std::size_t a = 0; a < count; ++a) {
                for (std::size_t b = 0; b < a; ++b)
                    r(a, b) = r(b, a) = std::round(steps * std::tanh(random.draw_normal())) / steps;
            }
            expect_average_linkage(r);
        }
    }
}

TEST(ModuleTree, PointsOnALineComeInTheirOrder) {
    const std::vector<double> places{0.31, 0.9, 0.0, 0.5, 0.12, 0.83, 0.35, 0.58};
    Matrix r(places.size(), places.size());
    for (std::size_t a = 0; a < r.get_row_count(); ++a) {
        for (std::size_t b = 0; b < r.get_row_count(); ++b) r(a, b) = 1 - std::abs(places[a] - places[b]);
    }
    EXPECT_THAT(link_modules(make_index_range(r.get_row_count()), r).modules,
                testing::ElementsAre(1, 5, 7, 3, 6, 0, 4, 2));
}

/// Two planted blocks, each dealt out to every other one of six modules. The last gene is flat, and is module 7.
struct DealtBlocks : PlantedView {
    DealtBlocks() : PlantedView({30, 30}, 1) {
        for (Index gene = 0; gene < 60; ++gene) modules.partition.module[gene] = 1 + gene / 30 + 2 * (gene % 3);
        modules.partition.module[60] = 7;
        std::ranges::fill(table.values.get_row(60), 1);
        source = correlation_source(table);
    }
};

TEST(ModuleTree, SetsRelatedModulesSideBySideWithOrWithoutSamples) {
    const DealtBlocks planted;
    for (const TableView* expression : {&planted.expression, static_cast<const TableView*>(nullptr)}) {
        const std::vector<Index> order =
            order_modules_by_tree(view_modules(planted.modules, *planted.source, expression));
        ASSERT_THAT(order, testing::UnorderedElementsAre(1, 2, 3, 4, 5, 6, 7));
        for (std::size_t i : {0, 1, 3, 4}) EXPECT_EQ(order[i] % 2, order[i + 1] % 2);
        EXPECT_EQ(order.back(), 7);
    }
}

TEST(ModuleTree, WithoutSamplesModulesCorrelateAsTheirMeanProfilesDo) {
    const DealtBlocks planted;
    const ModuleView view = view_modules(planted.modules, *planted.source, nullptr);
    Table means{{}, {}, Matrix(8, planted.table.samples.size())};
    for (Index gene = 0; gene < 60; ++gene) {
        const double weight = std::copysign(1, view.membership[gene]) / planted.source->get_profiles()->deviation[gene];
        for (std::size_t sample = 0; sample < means.values.get_column_count(); ++sample)
            means.values(planted.modules.partition.module[gene], sample) += weight * planted.table.values(gene, sample);
    }
    means.samples = planted.table.samples;
    const std::vector<Index> modules{5, 7, 2, 1};
    const Matrix r = correlate_modules(view, modules);
    for (std::size_t a : {0, 2, 3}) {
        EXPECT_TRUE(std::isnan(r(a, 1)));
        for (std::size_t b : {0, 2, 3})
            EXPECT_NEAR(r(a, b), compute_reference_correlation(means, modules[a], modules[b]), 1e-5);
    }
}

}  // namespace
}  // namespace gclust::test

#include "gclust/core/matrix_view.hpp"

#include <gmock/gmock.h>

#include <cmath>
#include <numeric>

#include "core/derived_views.hpp"
#include "core/random.hpp"
#include "gclust/core/error.hpp"
#include "gclust/core/stored_views.hpp"
#include "gclust/mmc/cluster_by_mmc.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

/// Modules with gaps and many zeros, in values that a float holds exactly, over more than one block.
Table make_edge_case_table() {
    Table table = add_missing_values(make_block_table({30, 20}, 0.8, 400, 40), 0.02);
    for (double& value : table.values.values()) value = value < 0 ? 0 : static_cast<float>(value);
    std::ranges::fill(table.values.get_row(77), 0);
    return shuffle_table(table);
}

bool are_matrices_equal(const Matrix& a, const Matrix& b, double tolerance = 0) {
    return a.get_row_count() == b.get_row_count() &&
           std::ranges::equal(a.values(), b.values(), [&](double x, double y) {
               return std::isnan(x) ? std::isnan(y) : std::abs(x - y) <= tolerance;
           });
}

/// The view gives the table's values in any order of rows, its profiles by every method, and its modules.
void expect_view_equals(const MatrixView& view, const Table& table) {
    ASSERT_TRUE(are_matrices_equal(to_matrix(view), table.values));
    const std::vector<Index> rows{9, 3, 4, 5, 3, static_cast<Index>(view.get_row_count() - 1), 0};
    const Matrix some = view.read(rows);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        EXPECT_THAT(some.get_row(i),
                    testing::Pointwise(testing::NanSensitiveDoubleEq(), table.values.get_row(rows[i])));
    }
    const TableView named{table.genes, table.samples, view};
    for (const Method method : {Method::pearson, Method::spearman, Method::bicor}) {
        const Profiles found = make_profiles(named, method), expected = make_profiles(table, method);
        EXPECT_TRUE(are_matrices_equal(to_matrix(found.get_vectors()), to_matrix(expected.get_vectors())));
        EXPECT_EQ(found.usable, expected.usable);
    }
    EXPECT_EQ(cluster_by_mmc(*correlation_source(named)).partition.module,
              cluster_by_mmc(*correlation_source(table)).partition.module);
}

/// The table with each cell replaced by `value(gene, sample)`.
Table fill_table(Table table, const std::function<double(std::size_t, std::size_t)>& value) {
    for (std::size_t i = 0; i < table.genes.size(); ++i) {
        for (std::size_t j = 0; j < table.samples.size(); ++j) table.values(i, j) = value(i, j);
    }
    return table;
}

/// The table's rows, or its columns, by a plain loop.
std::vector<std::vector<double>> extract_lines(const Matrix& values, Layout layout) {
    std::vector<std::vector<double>> lines(layout == Layout::by_row ? values.get_row_count()
                                                                    : values.get_column_count());
    for (std::size_t i = 0; i < values.get_row_count(); ++i) {
        for (std::size_t j = 0; j < values.get_column_count(); ++j)
            lines[layout == Layout::by_row ? i : j].push_back(values(i, j));
    }
    return lines;
}

template <class Value, class Position>
void expect_stored_views_equal(const Table& table, Layout layout) {
    std::vector<Value> dense, listed;
    std::vector<Position> indices, starts{0};
    for (const std::vector<double>& line : extract_lines(table.values, layout)) {
        dense.insert(dense.end(), line.begin(), line.end());
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i] == 0) continue;
            listed.push_back(static_cast<Value>(line[i]));
            indices.push_back(static_cast<Position>(i));
        }
        starts.push_back(static_cast<Position>(listed.size()));
    }
    const Shape shape{table.genes.size(), table.samples.size(), layout};
    expect_view_equals(view_dense(shape, dense), table);
    expect_view_equals(view_sparse(shape, {listed, indices, starts}), table);
}

TEST(MatrixView, DenseAndSparseArraysGiveTheTablesResults) {
    for (const Layout layout : {Layout::by_row, Layout::by_column}) {
        expect_stored_views_equal<double, std::int32_t>(make_edge_case_table(), layout);
        expect_stored_views_equal<float, std::int64_t>(make_edge_case_table(), layout);
    }
}

TEST(MatrixView, AStreamGivesTheTablesResultsAndIsAskedForRuns) {
    const Table table = make_edge_case_table();
    std::size_t fetches = 0;
    const MatrixView view = view_streamed(450, 40, [&](std::size_t first, std::span<double> block) {
        std::copy_n(table.values.get_row(first).data(), block.size(), block.begin());
        ++fetches;
    });
    view.read(std::vector<Index>{4, 5, 6, 1, 2});
    EXPECT_EQ(fetches, 2U);
    expect_view_equals(view, table);
}

TEST(MatrixView, RefusesArraysThatDoNotFit) {
    const std::vector<double> values{1, 2, 3};
    const auto make_sparse_view = [&](const std::vector<std::int32_t>& indices,
                                      const std::vector<std::int32_t>& starts) {
        return view_sparse({2, 3, Layout::by_row}, {values, indices, starts});
    };
    EXPECT_NO_THROW(make_sparse_view({0, 2, 1}, {0, 2, 3}));
    EXPECT_THROW(make_sparse_view({2, 0, 1}, {0, 2, 3}), DataError);
    EXPECT_THROW(make_sparse_view({0, 0, 1}, {0, 2, 3}), DataError);
    EXPECT_THROW(make_sparse_view({0, 3, 1}, {0, 2, 3}), DataError);
    EXPECT_THROW(make_sparse_view({-1, 2, 1}, {0, 2, 3}), DataError);
    EXPECT_THROW(make_sparse_view({0, 2, 1}, {0, 2, 4}), DataError);
    EXPECT_THROW(make_sparse_view({0, 1, 2}, {0, 3}), DataError);
    EXPECT_THROW(view_dense({2, 2, Layout::by_row}, values), DataError);
    EXPECT_THROW(TableView({"a"}, {"x"}, Matrix(2, 1)), DataError);
}

TEST(MatrixView, ChoosesRowsAndColumns) {
    const Table table = make_edge_case_table();
    std::vector<Index> genes = make_index_range(450), samples = make_index_range(40);
    Random(1).shuffle(genes);
    Random(2).shuffle(samples);
    genes.resize(430);
    samples.resize(31);
    expect_view_equals(
        select_columns(select_rows(table.values, genes), samples),
        fill_table(make_noise_table(430, 31), [&](auto i, auto j) { return table.values(genes[i], samples[j]); }));
}

TEST(MatrixView, ScalesSamplesAndTakesLogs) {
    const Table table = make_edge_case_table();
    std::vector<double> scales, offsets;
    for (int j = 0; j < 40; ++j) {
        scales.push_back(1 + j);
        offsets.push_back(j == 0 ? -1.5 : 0);
    }
    expect_view_equals(apply_log2(scale_columns(table.values, scales, offsets), 1),
                       fill_table(table, [&](auto i, auto j) {
                           const double value = table.values(i, j) * scales[j] + offsets[j] + 1;
                           return value > 0 ? std::log2(value) : missing;
                       }));
}

TEST(MatrixView, CentresRowsAndMapsSamples) {
    const Table table = make_edge_case_table();
    const Table centred = fill_table(table, [&](auto i, auto j) {
        std::vector<double> row(table.values.get_row(i).begin(), table.values.get_row(i).end());
        std::erase_if(row, [](double value) { return std::isnan(value); });
        return table.values(i, j) - std::accumulate(row.begin(), row.end(), 0.0) / static_cast<double>(row.size());
    });
    expect_view_equals(centre_rows(table.values), centred);

    const Matrix map = make_noise_table(25, 40).values;
    Table mapped = fill_table(make_noise_table(450, 25), [&](auto i, auto j) {
        double sum = 0;
        for (std::size_t k = 0; k < 40; ++k)
            sum += std::isnan(centred.values(i, k)) ? 0 : centred.values(i, k) * map(j, k);
        return sum;
    });
    const MatrixView view = map_columns(centre_rows(table.values), map);
    EXPECT_TRUE(are_matrices_equal(to_matrix(view), mapped.values, 1e-12));
    mapped.values = to_matrix(view);
    expect_view_equals(view, mapped);
}

}  // namespace
}  // namespace gclust::test

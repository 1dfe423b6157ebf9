#include "models/cells/residuals.hpp"

#include <gtest/gtest.h>

#include "cells/drawn_cells.hpp"
#include "core/vectors.hpp"
#include "models/cells/cell_order.hpp"
#include "support/tables.hpp"

namespace gclust::test {
namespace {

/// The residuals of docs/methods.md, dense and by Gram-Schmidt on the whole design.
Matrix compute_dense_residuals(const Table& counts, const CellDesign& design) {
    const std::size_t cells = counts.samples.size();
    Matrix values = counts.values;
    std::vector<double> depths(cells);
    for (std::size_t gene = 0; gene < values.get_row_count(); ++gene) {
        for (std::size_t cell = 0; cell < cells; ++cell) {
            depths[cell] += std::pow(values(gene, cell), 0.7);
            values(gene, cell) = std::log1p(values(gene, cell));
        }
    }
    std::vector<std::vector<double>> basis;
    const auto project_out_basis = [&](std::span<double> row) {
        for (std::size_t step = 0; step < 2 * basis.size(); ++step)
            add_scaled(row, -compute_dot(row, basis[step % basis.size()]), basis[step % basis.size()]);
        normalise_vector(row);
    };
    for (Index group = 0; group < 3; ++group) {
        for (int term = 0; term < 5; ++term) {
            std::vector<double> column(cells);
            for (std::size_t cell = 0; cell < cells; ++cell) {
                if (design.groups[cell] != group) continue;
                column[cell] = std::sqrt(depths[cell]) *
                               (term < 4 ? std::pow(std::log(depths[cell]), term) : design.numeric_covariates[0][cell]);
            }
            project_out_basis(column);
            basis.push_back(column);
        }
    }
    for (std::size_t gene = 0; gene < values.get_row_count(); ++gene) {
        for (std::size_t cell = 0; cell < cells; ++cell) values(gene, cell) /= std::sqrt(depths[cell]);
        project_out_basis(values.get_row(gene));
    }
    return values;
}

struct Example {
    Example() {
        Random random(3);
        design.numeric_covariates.resize(1);
        for (std::size_t cell = 0; cell < counts.samples.size(); ++cell) {
            counts.values(119, cell) += 20;  // so that none is taken for an empty droplet
            design.groups.push_back(random.draw_below(3));
            design.numeric_covariates[0].push_back(random.draw_normal());
        }
    }

    static PaddedFloatMatrix weights(const Residuals& residuals, std::size_t width) {
        Random random(4);
        PaddedFloatMatrix rows(residuals.get_store().get_gene_count(), width);
        for (Index gene : residuals.get_usable_genes()) {
            for (float& weight : rows[gene].first(width)) weight = static_cast<float>(random.draw_normal() / 10);
        }
        return rows;
    }

    Table counts = draw_cells({.genes = 120, .cells = 600}).counts;
    CellDesign design;
};

TEST(Residuals, MultiplyAsTheDenseMatrixDoes) {
    const Example example;
    const Matrix dense = compute_dense_residuals(example.counts, example.design);
    const Residuals residuals(CellStore(reorder_cells(example.counts, make_index_range(600)), {}), example.design);
    const std::vector<Index>& genes = residuals.get_usable_genes();
    ASSERT_GT(genes.size(), 90);
    ASSERT_LT(genes.size(), 120);
    // These widths leave every kind of strip.
    for (const std::size_t width : {5, 70, 112}) {
        const PaddedFloatMatrix weights = Example::weights(residuals, width);
        const std::size_t column = width - 1;
        std::vector<double> score(dense.get_column_count());
        for (Index gene : genes) add_scaled(score, weights[gene][column], dense.get_row(gene));
        for_each_simd_target([&] {
            const Residuals::Products found = residuals.multiply_weights(weights, {"", genes, genes, true});
            EXPECT_NEAR(found.squares[column], compute_dot(score, score), 2e-3);
            for (Index gene : genes) {
                double spread = 0;
                for (std::size_t cell = 0; cell < score.size(); ++cell)
                    spread += std::pow(dense(gene, cell) * score[cell], 2);
                EXPECT_NEAR(found.products[gene][column], compute_dot(dense.get_row(gene), score), 1e-3);
                EXPECT_NEAR(found.variances[gene][column] / spread, 1, 5e-3);
            }
        });
    }
}

TEST(Residuals, AreTheSameWhetherCellsAreKeptOrReadAgain) {
    const Example example;
    const auto multiply_with_cache = [&](double bytes) {
        const Residuals residuals(CellStore(reorder_cells(example.counts, make_index_range(600)), {}, bytes),
                                  example.design);
        const PaddedFloatMatrix rows =
            residuals
                .multiply_weights(Example::weights(residuals, 3),
                                  {"", residuals.get_usable_genes(), residuals.get_usable_genes()})
                .products;
        return std::vector<float>(rows[0].data(), rows[0].data() + rows.size() * rows.get_stride());
    };
    EXPECT_EQ(multiply_with_cache(0), multiply_with_cache(1e9));
    EXPECT_EQ(multiply_with_cache(40000), multiply_with_cache(1e9));
}

}  // namespace
}  // namespace gclust::test

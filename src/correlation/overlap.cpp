#include "gclust/correlation/overlap.hpp"

#include <algorithm>
#include <cmath>

#include "core/memory.hpp"
#include "core/vectors.hpp"
#include "correlation/packing.hpp"
#include "correlation/product_kernel.hpp"
#include "gclust/correlation/tiles.hpp"

namespace gclust {
namespace {

/// Smaller adjacencies count as 0, since their products would be subnormal floats, which are slow.
constexpr float min_adjacency = 1e-18F;

/// The dot products of a matrix's rows.
class RowProducts : public TileSource {
public:
    RowProducts(const TileSource& genes, const Matrix& rows) : genes_(genes), rows_(rows) { progress = genes.progress; }

    const std::vector<Exclusion>& get_exclusions() const override { return genes_.get_exclusions(); }
    const std::vector<Index>& get_usable_genes() const override { return genes_.get_usable_genes(); }
    Panel pack_panel(std::span<const Index> genes) const override { return pack_rows(rows_, genes); }
    double compute_exact(Index a, Index b) const override { return compute_dot(rows_.get_row(a), rows_.get_row(b)); }
    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        multiply_panels(rows, columns, rows_.get_column_count(), tile);
    }

private:
    const TileSource& genes_;
    const Matrix& rows_;
};

/// Calls `visit(i, j, value)` for each pair i < j of positions in the usable genes.
template <class Visit>
void for_each_pair(const TileSource& source, Visit visit) {
    for_each_pair_tile(source, source.get_usable_genes(), [&](const Tile& tile) {
        for (std::size_t i = 0; i < tile.rows; ++i) {
            for (std::size_t j = tile.first_row == tile.first_column ? i + 1 : 0; j < tile.columns; ++j) {
                visit(tile.first_row + i, tile.first_column + j, tile.get_row(i)[j]);
            }
        }
    });
}

}  // namespace

std::unique_ptr<TileSource> compute_topological_overlap(const TileSource& source, const OverlapOptions& options) {
    const std::vector<Index>& genes = source.get_usable_genes();
    const std::size_t rows = source.get_exclusions().size();
    require_memory(20 * std::pow(rows, 2), "topological overlap", "keep fewer genes with gclust filter");

    // Its columns go by name, so that the sums do not depend on the order of the table.
    Matrix adjacency(rows, genes.size());
    std::vector<double> degree(genes.size());
    std::vector<char> has_r(genes.size());
    for_each_pair(source, [&](std::size_t i, std::size_t j, float r) {
        if (!std::isnan(r)) has_r[i] = has_r[j] = 1;
        const float base = std::min(options.is_signed ? (1 + r) / 2 : std::abs(r), 1.0F);
        const float value = std::pow(base, static_cast<float>(options.power));
        if (!(value >= min_adjacency)) return;
        adjacency(genes[i], j) = adjacency(genes[j], i) = value;
        degree[i] += value;
        degree[j] += value;
    });

    Matrix overlap(rows, rows, missing);
    for (Index gene : genes) overlap(gene, gene) = 1;
    for_each_pair(RowProducts(source, adjacency), [&](std::size_t i, std::size_t j, float shared) {
        const double direct = adjacency(genes[i], j);
        if (has_r[i] == 0 || has_r[j] == 0) return;
        overlap(genes[i], genes[j]) = overlap(genes[j], genes[i]) =
            std::min(1.0, (shared + direct) / (std::min(degree[i], degree[j]) + 1 - direct));
    });
    std::unique_ptr<TileSource> result = make_matrix_source(std::move(overlap), genes);
    result->progress = source.progress;
    return result;
}

}  // namespace gclust

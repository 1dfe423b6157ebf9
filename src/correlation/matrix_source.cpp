#include <algorithm>
#include <cmath>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {
namespace {

class MatrixSource : public TileSource {
public:
    MatrixSource(Matrix square, std::vector<Index> by_name) : values_(std::move(square)), usable_(std::move(by_name)) {
        for (std::size_t gene = 0; gene < values_.get_row_count(); ++gene) {
            const auto row = values_.get_row(gene);
            const bool empty = std::all_of(row.begin(), row.end(), [](double value) { return std::isnan(value); });
            exclusion_.push_back(empty ? Exclusion::too_few_values : Exclusion::none);
        }
        std::erase_if(usable_, [&](Index gene) { return exclusion_[gene] != Exclusion::none; });
    }

    const std::vector<Exclusion>& get_exclusions() const override { return exclusion_; }
    const std::vector<Index>& get_usable_genes() const override { return usable_; }
    Panel pack_panel(std::span<const Index> genes) const override { return {{genes.begin(), genes.end()}, nullptr}; }
    double compute_exact(Index a, Index b) const override { return values_(a, b); }

    void fill_tile(const Panel& rows, const Panel& columns, float* tile) const override {
        for (std::size_t i = 0; i < rows.genes.size(); ++i) {
            const auto row = values_.get_row(rows.genes[i]);
            for (std::size_t j = 0; j < columns.genes.size(); ++j) {
                tile[i * tile_size + j] = static_cast<float>(row[columns.genes[j]]);
            }
        }
    }

private:
    Matrix values_;
    std::vector<Index> usable_;
    std::vector<Exclusion> exclusion_;
};

}  // namespace

std::unique_ptr<TileSource> make_matrix_source(Matrix square, std::vector<Index> by_name) {
    return std::make_unique<MatrixSource>(std::move(square), std::move(by_name));
}

}  // namespace gclust

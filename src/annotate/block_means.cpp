#include "annotate/block_means.hpp"

#include <array>
#include <atomic>
#include <vector>

#include "gclust/correlation/tiles.hpp"

namespace gclust {
namespace {

/// Sums are integer multiples of this unit, so that they do not depend on the order in which threads add them.
constexpr double fixed_point_unit = 0x1p-20;

struct BlockTotal {
    std::atomic<std::int64_t> sum;
    std::atomic<std::int64_t> pairs;
};

/// The sums down each column of some rows of a tile.
struct ColumnSums {
    std::array<float, tile_size> sum{};
    std::array<std::int32_t, tile_size> pairs{};

    template <bool is_signed>
    void add_row(const float* __restrict row, float sign) {
        for (std::size_t j = 0; j < tile_size; ++j) {
            const float value = sign * get_strength(row[j], is_signed);
            const bool known = !std::isnan(value);
            sum[j] += known ? value : 0;
            pairs[j] += known;
        }
    }

    void add_to_totals(BlockTotal* totals, std::span<const Index> block, const float* signs) const {
        for (std::size_t j = 0; j < block.size();) {
            const Index current = block[j];
            double block_sum = 0;
            std::int64_t block_pairs = 0;
            for (; j < block.size() && block[j] == current; ++j) {
                block_sum += signs[j] * sum[j];
                block_pairs += pairs[j];
            }
            totals[current].sum += static_cast<std::int64_t>(block_sum / fixed_point_unit);
            totals[current].pairs += block_pairs;
        }
    }
};

}  // namespace

Matrix compute_block_means(const TileSource& source, std::span<const Index> genes, std::span<const Index> block,
                           bool is_signed, std::vector<float> signs) {
    signs.resize(genes.size(), 1);
    const std::size_t blocks = block.empty() ? 0 : block.back() + 1;
    std::vector<BlockTotal> totals(blocks * blocks);
    for_each_pair_tile(source, genes, [&](const Tile& tile) {
        for (std::size_t i = 0; i < tile.rows;) {
            const Index current = block[tile.first_row + i];
            ColumnSums sums;
            for (; i < tile.rows && block[tile.first_row + i] == current; ++i) {
                const float sign = signs[tile.first_row + i];
                is_signed ? sums.add_row<true>(tile.get_row(i), sign) : sums.add_row<false>(tile.get_row(i), sign);
            }
            sums.add_to_totals(&totals[current * blocks], block.subspan(tile.first_column, tile.columns),
                               &signs[tile.first_column]);
        }
    });
    Matrix means = Matrix::make_uninitialised(blocks, blocks);
    for (std::size_t a = 0; a < blocks; ++a) {
        for (std::size_t b = a; b < blocks; ++b) {
            const BlockTotal& total = totals[a * blocks + b];
            means(a, b) = means(b, a) =
                total.pairs > 0 ? static_cast<double>(total.sum) * fixed_point_unit / static_cast<double>(total.pairs)
                                : missing;
        }
    }
    return means;
}

}  // namespace gclust

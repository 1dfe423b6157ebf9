#include "correlation/pair_counts.hpp"

#include <algorithm>
#include <cmath>

#include "core/pairs.hpp"
#include "gclust/correlation/tiles.hpp"

namespace gclust {
namespace {

constexpr std::size_t bins_per_unit = 2048;
constexpr std::size_t bins = 2 * bins_per_unit + 1;

std::size_t get_bin_index(double strength) {
    return static_cast<std::size_t>((std::clamp(strength, -1.0, 1.0) + 1) * bins_per_unit);
}

}  // namespace

PairCounts::PairCounts(const TileSource& source, std::span<const Index> genes, bool is_signed) : from_bin_(bins + 1) {
    if (genes.size() < 2) return;
    const std::vector<Index> sample =
        draw_gene_sample(genes, std::clamp(genes.size() / 10, 4 * tile_size, 40 * tile_size));

    std::vector<std::vector<Index>> counts(sample.size() / tile_size + 1, std::vector<Index>(bins));
    for_each_pair_tile(source, sample, [&](const Tile& tile) {
        std::vector<Index>& own = counts[tile.first_row / tile_size];
        for (float r : std::span(tile.values, tile.rows * tile_size)) {
            if (!std::isnan(r)) ++own[get_bin_index(get_strength(r, is_signed))];
        }
    });
    const double scale = count_pairs_among(genes.size()) / count_pairs_among(sample.size());
    for (std::size_t bin = bins; bin-- > 0;) {
        from_bin_[bin] = from_bin_[bin + 1];
        for (const auto& own : counts) from_bin_[bin] += own[bin] * scale;
    }
}

double PairCounts::count_at_least(double threshold) const { return from_bin_[get_bin_index(threshold)]; }

double PairCounts::find_threshold(double pairs) const {
    const auto bin = std::find_if(from_bin_.begin(), from_bin_.end(), [&](double count) { return count <= pairs; });
    return static_cast<double>(bin - from_bin_.begin()) / bins_per_unit - 1;
}

}  // namespace gclust

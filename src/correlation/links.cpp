#include "gclust/correlation/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/memory.hpp"
#include "core/random.hpp"
#include "correlation/pair_counts.hpp"
#include "correlation/strong_entries.hpp"

namespace gclust {
namespace {

/// Rank correlations can equal a threshold exactly, and rounding must not decide those.
constexpr double double_error = 1e-14;

/// The links, their copy in one list, and a graph made from them.
constexpr double bytes_per_link = 48;

/// The links of each band of rows, which one thread has at a time.
using LinksByBand = std::vector<std::vector<Link>>;

std::vector<Link> concatenate_bands(LinksByBand bands) {
    std::size_t count = 0;
    for (const auto& band : bands) count += band.size();
    std::vector<Link> links;
    links.reserve(count);
    for (auto& band : bands) {
        links.insert(links.end(), band.begin(), band.end());
        band = std::vector<Link>();
    }
    return links;
}

Link make_link_at(const Tile& tile, std::size_t entry) {
    return {static_cast<Index>(tile.first_row + entry / tile_size),
            static_cast<Index>(tile.first_column + entry % tile_size), std::clamp(tile.values[entry], -1.0F, 1.0F)};
}

void require_link_memory(double links, double threshold) {
    if (links * bytes_per_link <= get_memory_limit()) return;
    require_memory(links * bytes_per_link, fmt::format("a graph of about {:.0f} links at {}", links, threshold),
                   "raise the threshold, or keep fewer genes with gclust filter");
}

}  // namespace

bool reaches_threshold(const TileSource& source, std::span<const Index> genes, const Link& link,
                       const LinkOptions& options) {
    const double margin = get_strength(link.r, options.is_signed) - options.threshold;
    if (std::abs(margin) > select_screening_source(source, genes.size()).get_max_error()) return margin > 0;
    return get_strength(source.compute_exact(genes[link.a], genes[link.b]), options.is_signed) >=
           options.threshold - double_error;
}

std::vector<Link> find_links(const TileSource& source, std::span<const Index> genes, const LinkOptions& options) {
    if (std::pow(genes.size(), 2) / 2 * bytes_per_link > get_memory_limit()) {
        require_link_memory(PairCounts(source, genes, options.is_signed).count_at_least(options.threshold),
                            options.threshold);
    }
    const TileSource& screen = select_screening_source(source, genes.size());
    const std::vector<float> floors(tile_size, static_cast<float>(options.threshold - screen.get_max_error()));
    LinksByBand bands(genes.size() / tile_size + 1);
    for_each_pair_tile(screen, genes, [&](const Tile& tile) {
        std::vector<Link>& links = bands[tile.first_row / tile_size];
        for (std::size_t entry : find_strong_entries(tile, floors.data(), floors.data(), options.is_signed)) {
            if (const Link link = make_link_at(tile, entry); reaches_threshold(source, genes, link, options))
                links.push_back(link);
        }
    });
    return concatenate_bands(std::move(bands));
}

LinkSampler::LinkSampler(std::size_t genes, const LinkOptions& options, double share, std::uint64_t seed)
    : genes_(genes),
      is_signed_(options.is_signed),
      share_(share),
      seed_(seed),
      floors_(tile_size, static_cast<float>(options.threshold)),
      strong_(genes / tile_size + 1),
      sample_(strong_.size()) {}

void LinkSampler::add(const Tile& tile) {
    const std::size_t band = tile.first_row / tile_size;
    for (std::size_t entry : find_strong_entries(tile, floors_.data(), floors_.data(), is_signed_)) {
        strong_[band].push_back(make_link_at(tile, entry));
    }
    // Geometric steps pick each cell with the same chance.
    Random random(seed_, tile.first_row * genes_ + tile.first_column);
    const double mean_step = share_ < 1 ? 1 / std::log1p(-share_) : 0;
    const auto draw_skip_length = [&] {
        return static_cast<std::size_t>(std::log(1 - random.draw_uniform()) * mean_step);
    };
    for (std::size_t entry = draw_skip_length(); entry < tile.rows * tile_size; entry += 1 + draw_skip_length()) {
        if (get_strength(tile.values[entry], is_signed_) <= floors_[0])
            sample_[band].push_back(make_link_at(tile, entry));
    }
}

SampledLinks LinkSampler::finish() && {
    return {concatenate_bands(std::move(strong_)), concatenate_bands(std::move(sample_))};
}

}  // namespace gclust

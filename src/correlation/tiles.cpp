#include "gclust/correlation/tiles.hpp"

#include <algorithm>
#include <atomic>

#include "core/parallel.hpp"
#include "correlation/packing.hpp"
#include "correlation/panels.hpp"
#include "correlation/transpose_tile.hpp"

namespace gclust {
namespace {

constexpr std::string_view stage = "correlating";

/// Shorter passes are over before a person could read their progress.
constexpr std::size_t min_tiles_to_report = 256;

}  // namespace

std::vector<Panel> pack_panels(const TileSource& source, std::span<const Index> genes) {
    return pack_panels(genes, [&](std::span<const Index> some) { return source.pack_panel(some); });
}

Tile make_tile(const TileSource& source, const std::vector<Panel>& rows, std::size_t row_panel,
               const std::vector<Panel>& columns, std::size_t column_panel, bool each_pair_once) {
    thread_local const std::shared_ptr<float> buffer = allocate_floats(tile_size * tile_size);
    const Tile tile{row_panel * tile_size, rows[row_panel].genes.size(), column_panel * tile_size,
                    columns[column_panel].genes.size(), buffer.get()};
    source.fill_tile(rows[row_panel], columns[column_panel], buffer.get());
    for (std::size_t i = 0; i < tile.rows; ++i) {
        float* row = buffer.get() + i * tile_size;
        std::fill(row + tile.columns, row + tile_size, missing);
        if (each_pair_once && row_panel == column_panel) std::fill_n(row, i + 1, missing);
    }
    return tile;
}

void for_each_pair_tile(const TileSource& source, std::span<const Index> genes, const TileConsumer& consume) {
    const std::vector<Panel> panels = pack_panels(source, genes);
    // Larger inputs go in bands of a few panels, which are then reused from the cache.
    const std::size_t band = std::clamp<std::size_t>(panels.size() / 32, 1, 4);
    const std::size_t bands = (panels.size() + band - 1) / band;
    const auto process_band_pair = [&](std::size_t row_band, std::size_t column_band) {
        for (std::size_t i = row_band * band; i < std::min(panels.size(), (row_band + 1) * band); ++i) {
            for (std::size_t j = std::max(i, column_band * band); j < std::min(panels.size(), (column_band + 1) * band);
                 ++j) {
                consume(make_tile(source, panels, i, panels, j, true));
            }
        }
    };
    // Round-robin schedule: each round processes the band pairs whose indices sum to the round number modulo `bands`.
    for (std::size_t round = 0; round < bands; ++round) {
        std::vector<std::pair<std::size_t, std::size_t>> band_pairs;
        for (std::size_t a = 0; a < bands; ++a) {
            if (const std::size_t b = (round + bands - a) % bands; a <= b) band_pairs.emplace_back(a, b);
        }
        parallel_for(band_pairs.size(),
                     [&](std::size_t i) { process_band_pair(band_pairs[i].first, band_pairs[i].second); });
        if (source.progress && panels.size() * panels.size() >= min_tiles_to_report) {
            source.progress(stage, static_cast<double>(round + 1) / static_cast<double>(bands));
        }
    }
}

void for_each_tile_both_ways(const TileSource& source, std::span<const Index> genes, const TileConsumer& consume) {
    for_each_pair_tile(source, genes, [&](const Tile& tile) {
        if (tile.first_row == tile.first_column) {
            for (std::size_t i = 0; i < tile.rows; ++i) {
                for (std::size_t j = 0; j < i; ++j) tile.get_row(i)[j] = tile.get_row(j)[i];
            }
            return consume(tile);
        }
        // Only the last panel can be short, and it never holds the rows, so the mirror's rows need no padding.
        thread_local const std::shared_ptr<float> mirror = allocate_floats(tile_size * tile_size);
        transpose_tile(tile.values, tile.rows, tile.columns, mirror.get());
        consume(tile);
        consume({tile.first_column, tile.columns, tile.first_row, tile.rows, mirror.get()});
    });
}

void for_each_column_panel(const TileSource& source, std::size_t row_panels, std::size_t column_panels,
                           const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> done = 0;
    parallel_for(column_panels, [&](std::size_t panel) {
        work(panel);
        if (source.progress && row_panels * column_panels >= min_tiles_to_report) {
            source.progress(stage, static_cast<double>(++done) / static_cast<double>(column_panels));
        }
    });
}

void for_each_cross_tile(const TileSource& source, std::span<const Index> rows, std::span<const Index> columns,
                         const TileConsumer& consume) {
    const std::vector<Panel> row_panels = pack_panels(source, rows), column_panels = pack_panels(source, columns);
    for_each_column_panel(source, row_panels.size(), column_panels.size(), [&](std::size_t j) {
        for (std::size_t i = 0; i < row_panels.size(); ++i) {
            consume(make_tile(source, row_panels, i, column_panels, j, false));
        }
    });
}

}  // namespace gclust

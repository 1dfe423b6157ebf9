#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/tiles.hpp"

namespace gclust {

/// `genes` in panels of `tile_size`.
std::vector<Panel> pack_panels(const TileSource& source, std::span<const Index> genes);

/// Calls `work(panel)` on all threads for each panel of columns, which is to meet `row_panels` of rows. Reports
/// progress.
void for_each_column_panel(const TileSource& source, std::size_t row_panels, std::size_t column_panels,
                           const std::function<void(std::size_t)>& work);

/// One tile, in a buffer that the thread's next tile reuses. `each_pair_once` blanks the diagonal and what is below.
Tile make_tile(const TileSource& source, const std::vector<Panel>& rows, std::size_t row_panel,
               const std::vector<Panel>& columns, std::size_t column_panel, bool each_pair_once);

}  // namespace gclust

#include "correlation/matrix_rows.hpp"

#include <algorithm>

#include "core/parallel.hpp"
#include "correlation/panels.hpp"

namespace gclust {

void stream_matrix(const TileSource& source, const std::function<void(std::size_t, std::span<const float>)>& consume) {
    const std::size_t genes = source.get_exclusions().size();
    const std::vector<Panel> panels = pack_panels(source, make_index_range(genes));
    std::vector<float> band;
    for (std::size_t row_panel = 0; row_panel < panels.size(); ++row_panel) {
        const std::vector<Index>& rows = panels[row_panel].genes;
        band.resize(rows.size() * genes);
        parallel_for(panels.size(), [&](std::size_t column_panel) {
            const Tile tile = make_tile(source, panels, row_panel, panels, column_panel, false);
            for (std::size_t i = 0; i < tile.rows; ++i) {
                std::transform(tile.get_row(i), tile.get_row(i) + tile.columns, &band[i * genes + tile.first_column],
                               [](float r) { return std::clamp(r, -1.0F, 1.0F); });
            }
        });
        for (std::size_t i = 0; i < rows.size(); ++i) {
            if (source.get_exclusions()[rows[i]] == Exclusion::none) band[i * genes + rows[i]] = 1;
        }
        consume(rows.front(), band);
        if (source.progress) source.progress("writing", (rows.back() + 1.0) / static_cast<double>(genes));
    }
}

}  // namespace gclust

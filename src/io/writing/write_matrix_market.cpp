#include <fmt/compile.h>
#include <fmt/format.h>

#include "core/blocks_in_order.hpp"
#include "io/write_cells.hpp"

namespace gclust {

void write_matrix_market(Output& matrix, Output& features, Output& barcodes, const TableView& table,
                         const Progress& progress) {
    for (const std::string& gene : table.genes) features.write(fmt::format("{0}\t{0}\tGene Expression\n", gene));
    for (const std::string& cell : table.samples) barcodes.write(cell + '\n');
    // The number of entries comes first in the file.
    std::size_t entries = 0;
    map_blocks_in_order(
        table.values, progress, "counting", [](std::size_t, const SparseBlock& block) { return block.rows.size(); },
        [&](std::size_t count) { entries += count; });
    matrix.write(fmt::format("%%MatrixMarket matrix coordinate integer general\n{} {} {}\n", table.genes.size(),
                             table.samples.size(), entries));
    const auto format_block = [](std::size_t first, const SparseBlock& block) {
        fmt::memory_buffer text;
        for (std::size_t cell = 0; cell < block.get_column_count(); ++cell) {
            for (std::size_t at = block.starts[cell]; at < block.starts[cell + 1]; ++at) {
                fmt::format_to(fmt::appender(text), FMT_COMPILE("{} {} {}\n"), block.rows[at] + 1, first + cell + 1,
                               static_cast<std::int64_t>(block.values[at]));
            }
        }
        return text;
    };
    map_blocks_in_order(table.values, progress, "writing", format_block,
                        [&](const fmt::memory_buffer& text) { matrix.write({text.data(), text.size()}); });
}

}  // namespace gclust

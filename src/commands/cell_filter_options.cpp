#include "commands/cell_filter_options.hpp"

#include <fmt/format.h>

#include <string>

#include "gclust/models/cells/cell_model.hpp"

namespace gclust::commands {

void add_cell_filter_options(Command& command, analysis::CellFilterRequest& filters) {
    const std::string group = "Single cells";
    command.add({.names = "--exclude-genes",
                 .target = &filters.exclude_genes,
                 .help = "Leave out the genes that match, such as 'MT-*' or the regular expression '^RP[LS]'",
                 .value_name = "PATTERN,...",
                 .group = group});
    command.add({.names = "--min-gene-cells",
                 .target = &filters.min_gene_cells,
                 .help = fmt::format("Leave out the genes detected in fewer cells; {} if not given",
                                     CellFilters().min_gene_cells),
                 .range = ranges::min_gene_cells,
                 .group = group});
    command.add(
        {.names = "--min-cell-counts",
         .target = &filters.min_cell_counts,
         .help = "Leave out the cells with fewer counts; if not given, only an unfiltered matrix's empty droplets",
         .range = ranges::min_cell_counts,
         .group = group});
}

}  // namespace gclust::commands

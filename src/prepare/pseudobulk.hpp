#pragma once

#include <span>

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/match_names.hpp"
#include "gclust/core/progress.hpp"
#include "gclust/core/table.hpp"

namespace gclust {

struct CellGroups {
    std::vector<std::string> names;  // their labels, joined by `_`
    std::vector<Index> sizes;
    std::vector<Index> of_cell;  // `unmatched` for a cell in none
};

/// A group for each combination of the labels in `columns` that some of `cells` have, in the order of the labels.
CellGroups group_cells(std::span<const Trait> columns, std::span<const Index> cells);

/// Only these groups, which rise.
CellGroups select_groups(const CellGroups& groups, std::span<const Index> kept);

/// The column for the groups, unless it differs between two cells of one.
std::optional<Trait> get_group_values(const Trait& column, const CellGroups& groups);

struct PseudobulkSums {
    Table table;
    bool has_fractions = false;
    bool has_negatives = false;
};

/// Each gene's sum in each group, in one pass.
PseudobulkSums sum_cells(const TableView& cells, const CellGroups& groups, const Progress& progress = {});

}  // namespace gclust

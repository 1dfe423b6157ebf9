#pragma once

#include "gclust/analysis/observer.hpp"
#include "gclust/core/column.hpp"
#include "gclust/core/table.hpp"
#include "gclust/prepare/choose_samples.hpp"

namespace gclust::analysis {

/// The sum of fewer cells is mostly zeros, and would be an outlier among the others.
inline constexpr std::size_t default_min_cells = 10;

struct PseudobulkRequest {
    std::vector<std::string> columns = {};      // traits of the sheet, as labels
    std::vector<Condition> where = {};          // chooses the cells
    std::optional<std::size_t> min_cells = {};  // if empty, the usual number for single cells, and 1 for bulk samples
};

struct PseudobulkResult {
    Table table;
    SampleSheet sheet;         // the columns that are constant in each group
    std::vector<Index> cells;  // in each group
    Diagnostics diagnostics = {};
};

/// `gclust prepare --pseudobulk`: one sample for each combination of labels, with the sum of its cells' counts.
/// Every covariate of the sheet must be constant in each group.
PseudobulkResult pseudobulk(const TableView& table, const SampleSheet& sheet, const PseudobulkRequest& request,
                            const Observer& observer = {});

/// The sample sheet of some of the sums, by name.
std::vector<Column> make_sheet_columns(const PseudobulkResult& sums, const std::vector<std::string>& samples);

}  // namespace gclust::analysis

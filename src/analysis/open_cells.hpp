#pragma once

#include "analysis/scale_values.hpp"
#include "gclust/cohorts/cohort.hpp"
#include "gclust/models/cells/cell_model.hpp"

// Single cells as a source of profiles for the same analyses as samples.
namespace gclust::analysis {

/// Whether the table takes the route for single cells.
bool is_single_cell_input(const TableView& table, const InputRequest& request);

/// Throws a DataError, "single cells `message_suffix`", if any cohort would take that route.
void reject_single_cells(const std::vector<Cohort>& cohorts, const InputRequest& request,
                         std::string_view message_suffix);

/// Throws a UsageError if any filter is set. It is for a table that is not of single cells.
void reject_cell_filters(const CellFilterRequest& filters);

struct FittedCells {
    CellModel model;
    CellDesign design;
};

/// Fits the model of single cells, within each combination of the text covariates' levels, and reports what it
/// excluded.
FittedCells fit_cells(Job& job, const TableView& counts, const InputRequest& request,
                      const std::vector<Trait>& covariates);

/// `fit_cells` as an expression model.
ScaledTable open_cells(Job& job, TableView counts, const InputRequest& request, const std::vector<Trait>& covariates);

}  // namespace gclust::analysis

#pragma once

#include "analysis/job.hpp"
#include "gclust/analysis/correlations.hpp"

namespace gclust::analysis {

/// Which kinds of values a command transforms when `Values::automatic` is requested.
enum class AutoTransformPolicy { nothing, counts, counts_and_intensities };

struct ScaledTable {
    TableView table;  // the profile table, with all the genes
    ValueScale scale;
    std::shared_ptr<const ExpressionModel> model = make_bulk_model();
};

/// Transforms the table to the scale of the analysis and reports the steps, or warns if a needed step is skipped.
ScaledTable scale_values(Job& job, TableView table, Values requested, AutoTransformPolicy policy);

/// The table with constant rows for `genes`, so that no method uses them.
TableView mask_genes(TableView table, std::span<const Index> genes);

}  // namespace gclust::analysis

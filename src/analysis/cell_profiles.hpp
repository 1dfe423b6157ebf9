#pragma once

#include <optional>
#include <vector>

#include "analysis/job.hpp"
#include "gclust/analysis/correlations.hpp"
#include "gclust/cohorts/cohort.hpp"

// A consensus of single cells is computed from one table of gene profiles per cohort. Such a table is small and depends
// on its own cells only, so the cohorts can be reduced by separate jobs with the same result.
namespace gclust::analysis {

/// `gclust prepare --profiles`: each gene's equalized profile in `cells`. The row of an unusable gene is 0, and so are
/// all rows if there are too few cells.
TableView compute_cell_profiles(TableView cells, const InputRequest& request, const std::vector<Trait>& covariates,
                                const Observer& observer = {});

/// Whether the columns of `table` are the components of profile tables, as after a consensus of single cells.
bool has_component_columns(const TableView& table);

/// If any cohort holds single cells or their profiles, makes each a profile table, removes those with too few cells,
/// and adapts `request` to the result. Returns the description of the cohorts' model.
ModelDescription reduce_cohorts(Job& job, std::vector<Cohort>& cohorts, InputRequest& request);

/// A program is often silent in the cohorts that lack it. This gives a gene that is usable in `min_cohorts` of the
/// aligned profile tables a random profile in the others, where it then follows no module. Returns those genes for each
/// cohort.
std::vector<std::vector<Index>> impute_unusable_profiles(std::vector<Cohort>& cohorts, std::size_t min_cohorts);

}  // namespace gclust::analysis

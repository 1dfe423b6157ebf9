#pragma once

#include "analysis/job.hpp"
#include "gclust/analysis/cohorts.hpp"

namespace gclust::analysis {

/// A job that forwards its diagnostics to `job`, prefixed with the cohort's name.
Job make_cohort_job(Job& job, const std::string& cohort);

/// Checks the cohorts, puts each on its own scale, regresses its covariates out, and gives all the first one's rows.
/// Returns what the first one's values were taken for.
Values open_cohorts(Job& job, std::vector<Cohort>& cohorts, const InputRequest& request);

/// Throws a DataError if there are too few of a cohort's samples, or of its subjects.
void require_cohort_size(const std::string& cohort, std::size_t count, std::string_view noun);

/// The profiles of an opened cohort, which must have enough samples with values. Kendall's tau has no vector form, so
/// Spearman replaces it.
Profiles make_cohort_profile(const std::string& cohort, const TableView& table, Method method);

}  // namespace gclust::analysis

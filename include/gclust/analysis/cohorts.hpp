#pragma once

#include "gclust/analysis/correlations.hpp"
#include "gclust/analysis/observer.hpp"
#include "gclust/cohorts/cohort.hpp"

namespace gclust::analysis {

/// Several tables as one, with the first one's genes, for `eigengenes` and `traits`. Each is put on its own scale
/// first, so the result is to be taken as given.
JoinedCohorts combine(std::vector<Cohort> cohorts, const InputRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis

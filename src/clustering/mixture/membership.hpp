#pragma once

#include "clustering/mixture/gene_assignment.hpp"
#include "gclust/clustering/mixture/find_modules.hpp"

namespace gclust {

/// The memberships are of the table as it is, so that any program can check them.
void measure_membership(const Profiles& profiles, bool is_signed, Modules& result);

/// The same in each cohort. A gene's reported values are those of the cohort of rank `min_cohorts` by membership.
void measure_membership(std::span<const Profiles* const> cohorts, std::size_t min_cohorts, bool is_signed,
                        const std::vector<GeneAssignment>& assignments, Modules& result);

}  // namespace gclust

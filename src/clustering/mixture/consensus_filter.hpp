#pragma once

#include "clustering/mixture/gene_assignment.hpp"
#include "models/covariance/joint_model.hpp"

namespace gclust {

/// A strong fit in one cohort can dominate the joint fit. Unassigns each row that is a member of its module in fewer
/// than `min_cohorts` cohorts, tested separately.
std::vector<GeneAssignment> filter_consensus_members(const JointModel& model, std::vector<GeneAssignment> assignments,
                                                     std::size_t min_cohorts);

}  // namespace gclust

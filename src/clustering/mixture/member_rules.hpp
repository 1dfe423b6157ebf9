#pragma once

#include <span>
#include <vector>

#include "clustering/mixture/scaled_rows.hpp"
#include "models/covariance/hyperparameters.hpp"

// The search works on whitened genes. These rules make its result hold for the table that the user sees.
namespace gclust {

/// The rows that are unassigned, that follow their specific module neither closely nor decisively, or whose module is a
/// piece of a dominant factor. `assignments` is by row.
std::vector<bool> find_movable_rows(const ScaledRows& rows, const std::vector<GeneAssignment>& assignments,
                                    const Hyperparameters& hyperparameters);

/// Assigns each movable row that no broad module has taken to the module that it follows most closely, if that r is
/// high and beyond chance.
void assign_close_genes(const ScaledRows& rows, const std::vector<bool>& is_movable, Index first_broad_module,
                        bool is_signed, const Hyperparameters& hyperparameters,
                        std::vector<GeneAssignment>& assignments);

/// The lowest |r| that a member may have with its eigengene over `sample_count` samples.
double compute_min_membership(std::size_t sample_count, const Hyperparameters& hyperparameters);

/// Unassigns genes until each member reaches the lowest r with its eigengene in `min_cohorts` of the tables.
/// `assignments` is by gene.
void unassign_weak_members(std::span<const Profiles> cohorts, std::size_t min_cohorts, bool is_signed,
                           const Hyperparameters& hyperparameters, std::vector<GeneAssignment>& assignments);

}  // namespace gclust

#pragma once

#include "gclust/core/partition.hpp"
#include "models/covariance/gene_rows.hpp"

namespace gclust {

/// By module number, the indices in `genes` of its members.
std::vector<std::vector<Index>> find_member_indices(const Partition& partition, std::span<const Index> genes);

/// A missing value counts as 0, which shrinks a row's dot products. Rescales each row to compensate, and returns each
/// row's fraction of observed samples.
std::vector<float> rescale_incomplete_rows(GeneRows& rows);

}  // namespace gclust

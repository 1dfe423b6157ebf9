#pragma once

#include <span>
#include <vector>

#include "gclust/core/matrix.hpp"
#include "gclust/stats/hypergeometric.hpp"

namespace gclust {

/// Two cohorts with unrelated modules still share some genes of each pair of them, and those genes correlate in both.
/// This tests that a consensus module holds more than that.
class CohortOverlapTest {
public:
    explicit CohortOverlapTest(std::size_t gene_count) : gene_count_(gene_count), tail_(gene_count) {}

    /// `ranks[c][i]` is the number of genes that correlate with the module in cohort c at least as strongly as member
    /// i does. Returns whether some cohort overlaps beyond chance with `min_cohorts - 1` others.
    bool is_above_chance(std::span<const std::vector<Index>> ranks, std::size_t min_cohorts) const;

private:
    bool is_pair_above_chance(const std::vector<Index>& first, const std::vector<Index>& second) const;

    std::size_t gene_count_;
    HypergeometricTail tail_;
};

}  // namespace gclust

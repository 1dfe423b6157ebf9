#pragma once

#include <span>
#include <vector>

#include "clustering/mixture/gene_assignment.hpp"
#include "gclust/models/covariance/significance_test.hpp"
#include "models/covariance/hyperparameters.hpp"
#include "models/covariance/padded_float_matrix.hpp"

namespace gclust {

/// The genes before whitening, as unit rows in random order, with samples of extreme spread rescaled. The rows of
/// several cohorts are concatenated.
struct ScaledRows {
    PaddedFloatMatrix values;
    std::vector<Index> genes;
    std::vector<float> observed_fractions;
    double degrees_of_freedom = 0;
    /// The share of a row's squared length that lies in the cohorts that must have a module.
    double required_fraction = 1;

    /// The |dot product| with a unit factor at which `row` reaches both `min_correlation` and `min_z` on its observed
    /// samples.
    float compute_threshold(Index row, double min_correlation, double min_z) const;

    /// Row m - 1 is the first component of module m, which is signed to agree with its members' `r`. `assignments` is
    /// by row.
    PaddedFloatMatrix compute_factors(const std::vector<GeneAssignment>& assignments) const;
};

/// For the genes that are usable in all cohorts. `tests` has one entry for each of `cohorts`.
ScaledRows read_scaled_rows(std::span<const Profiles* const> cohorts, std::span<const SignificanceTest> tests,
                            std::size_t min_cohorts, const Hyperparameters& hyperparameters);

}  // namespace gclust

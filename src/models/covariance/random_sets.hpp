#pragma once

#include <array>

#include "models/covariance/sample_model.hpp"

namespace gclust {

/// The null distribution of three pairwise means in random row sets: of r, of r^2, and of r^2 capped at significance.
/// The capped mean keeps strong modules from masking a weak one.
class RandomSets {
public:
    explicit RandomSets(const SampleModel& model);

    /// The z score of `set` against random sets of its size, maximised over the three statistics.
    double compute_z_score(const PaddedFloatMatrix& set) const;

private:
    /// Of one measure, over the pairs of some rows.
    struct Moments {
        double rows = 0;
        double mean = 0;
        double pair_variance = 0;
        double row_variance = 0;  // of a row's mean over its pairs
    };

    std::array<Moments, 3> compute_moments(const PaddedFloatMatrix& rows) const;
    double compute_z_score(const Moments& set, const Moments& table) const;

    double rows_;
    float significant_r_squared_;  // an r^2
    std::array<Moments, 3> table_;
};

}  // namespace gclust

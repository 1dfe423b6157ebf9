#pragma once

#include <span>

#include "models/covariance/sample_model.hpp"

namespace gclust {

/// Whether unit `rows`, multiplied by `signs`, are significantly correlated only because of the two samples of highest
/// leverage: without those, the mean r is small and within the penalty for selecting the rows from `genes`.
bool is_outlier_driven(const PaddedFloatMatrix& rows, std::span<const float> signs, double genes,
                       const SampleModel& model);

/// Whether one unit vector has nearly all its variation in two samples.
bool is_variance_in_two_samples(std::span<const double> unit, const Hyperparameters& hyperparameters);

}  // namespace gclust

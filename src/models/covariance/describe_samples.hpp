#pragma once

#include "gclust/models/covariance/significance_test.hpp"
#include "models/covariance/sample_model.hpp"

namespace gclust {

/// `values` and `explained` model the untransformed values; `test_model` is the model of the significance test.
SampleSummary describe_samples(const SampleModel& values, const FactorModel& explained, const SampleModel& test_model);

}  // namespace gclust

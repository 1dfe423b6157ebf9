#pragma once

#include "models/cells/residuals.hpp"

namespace gclust {

/// Each gene's r with the leading principal components of the cells: those that stand out from noise, and some more.
PaddedFloatMatrix find_coordinates(const Residuals& residuals);

/// Broad structure changes every gene by some fold, which shows more the higher the gene's mean is. This scales it to
/// what it is in the median gene, so that all genes share one covariance, as the model of the samples takes them to.
PaddedFloatMatrix equalize_variances(const PaddedFloatMatrix& coordinates, const Residuals& residuals);

/// Rows with one more column and a mean of 0, whose correlations are the cosines of the given ones. Each column mixes
/// all coordinates, so that the columns are alike, as samples are.
PaddedFloatMatrix convert_to_pseudo_samples(const PaddedFloatMatrix& coordinates, const Residuals& residuals);

}  // namespace gclust

#pragma once

#include "models/covariance/sample_model.hpp"

namespace gclust {

/// A module that matters to the covariance holds a few percent of the genes, so this many rows show it.
inline constexpr std::size_t dominant_search_row_count = 2048;

/// A factor whose loadings no covariance could produce, such as bimodal loadings.
struct DominantFactor {
    PaddedFloatMatrix measure;    // one unit row, whose r with a whitened gene is the gene's loading
    PaddedFloatMatrix direction;  // the factor itself, as one unit row that is not whitened
    float threshold = 0;          // the minimum |loading| of a member
};

/// Among whitened unit rows, whose r with any factor is about normal under the null. The strongest come first.
std::vector<DominantFactor> find_dominant_factors(const PaddedFloatMatrix& rows, const SampleModel& model);

}  // namespace gclust

#pragma once

#include "models/covariance/dominant.hpp"

namespace gclust {

struct TableFit {
    std::vector<DominantFactor> factors;
    FactorModel dominant;  // their followers
};

/// Fits the model to the table alone: to all genes, less the dominant factors. Whitening by all genes as they are would
/// erase a module that holds many of them. With `confirming`, a dominant factor must be like one of that fit's.
TableFit fit_to_table(SampleModel& model, const TableFit* confirming = nullptr);

}  // namespace gclust

#pragma once

#include "gclust/analysis/correlations.hpp"
#include "gclust/analysis/observer.hpp"

namespace gclust::analysis {

struct CorrelateResult {
    Correlations correlations;  // `stream_matrix` hands over the whole matrix, a band at a time
    Diagnostics diagnostics;
};

/// `gclust correlate`: the correlation of every pair of genes. It transforms no values unasked.
CorrelateResult correlate(TableView table, const InputRequest& request = {}, const Observer& observer = {});

}  // namespace gclust::analysis

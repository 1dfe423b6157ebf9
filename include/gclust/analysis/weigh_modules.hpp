#pragma once

#include <optional>

#include "gclust/analysis/module_data.hpp"
#include "gclust/models/covariance/significance_test.hpp"

namespace gclust::analysis {

/// The significance of each module.
struct ModuleSignificance {
    std::vector<SignificanceResult> verdicts = {};  // by module number; the evidence is NaN for entry 0
    std::optional<SampleSummary> samples = {};      // empty for a similarity matrix, whose modules cannot be tested

    std::size_t count_significant() const;
};

/// Tests each module of any partition. The results equal those that the clustering method reported.
ModuleSignificance test_module_significance(const ModuleData& data, const Observer& observer = {});

}  // namespace gclust::analysis

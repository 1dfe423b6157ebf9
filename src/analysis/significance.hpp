#pragma once

#include "analysis/job.hpp"
#include "gclust/analysis/weigh_modules.hpp"

namespace gclust::analysis {

/// Empty for a similarity matrix.
std::optional<SignificanceTest> fit_significance_test(const Correlations& correlations);

ModuleSignificance test_partition(const std::optional<SignificanceTest>& test, const Correlations& correlations,
                                  const Partition& partition, std::span<const ModuleKind> kinds = {});

/// Reports when the effective sample size is much smaller than the number of samples.
void report_samples(Job& job, const Correlations& correlations, const ModuleSignificance& weighing);

}  // namespace gclust::analysis

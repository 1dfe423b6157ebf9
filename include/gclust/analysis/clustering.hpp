#pragma once

#include <cstdint>
#include <optional>

#include "gclust/analysis/weigh_modules.hpp"
#include "gclust/annotate/sample_sheet.hpp"

namespace gclust::analysis {

/// The parameters shared by `modules`, `mmc` and `curvature`.
struct ClusteringRequest {
    InputRequest input = {};
    std::vector<Trait> covariates = {};  // regressed out of every gene first
    bool is_signed = false;     // opposed genes are kept apart; in single cells they are anyway, unless `is_unsigned`
    std::size_t resamples = 0;  // reruns on 80% of the samples, which give the stabilities
    std::uint64_t seed = 1;
    bool is_unsigned = false;
};

/// The results shared by all clustering methods. The genes are in input order.
struct Clustering : ModuleData {
    bool is_signed = false;  // as it was run
    ModuleSignificance weighing = {};
    std::vector<double> gene_stability = {};  // empty without resamples

    // By module number; entry 0 is for the genes in no module.
    std::vector<std::vector<Index>> members = {};  // the hub first
    std::vector<double> module_stability = {};     // empty without resamples

    std::optional<ModuleScores> scores = {};  // if the method has computed them
};

/// The `scores` of `clustering`. If it has none, they are computed if `is_needed` and it has samples, and else are
/// empty.
ModuleScores get_scores(const Clustering& clustering, bool is_needed);

}  // namespace gclust::analysis

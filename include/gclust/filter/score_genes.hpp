#pragma once

#include <cstdint>
#include <vector>

#include "gclust/core/progress.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// The criteria of Tritchler, Parkhomenko and Beyene (2009).
enum class Criterion { var, sumcov, sumcor, varcov, varcor };

struct ScoreOptions {
    Criterion criterion = Criterion::sumcov;
    /// With another method than Pearson's, a covariance is r times the two standard deviations.
    Method method = Method::pearson;
    Progress progress = {};
};

/// Each gene's score; NaN for an excluded gene. `profiles` are those made for `options.method`.
std::vector<double> score_genes(const Profiles& profiles, const ScoreOptions& options = {});

/// The same with a symmetric matrix in place of the covariances. The criteria on r first scale it by its diagonal.
std::vector<double> score_similarity(Table square, const ScoreOptions& options = {});

inline constexpr std::size_t null_tables = 20;

/// What the q-q plot compares scores with: the mean of the rising scores of `null_tables` tables of N(0, 1) values.
std::vector<double> compute_mean_null_scores(std::size_t genes, std::size_t samples, const ScoreOptions& options,
                                             std::uint64_t seed);

}  // namespace gclust

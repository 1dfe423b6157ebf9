#pragma once

#include <cstdint>
#include <vector>

#include "gclust/annotate/sample_sheet.hpp"
#include "gclust/core/partition.hpp"
#include "gclust/correlation/profiles.hpp"

namespace gclust {

/// The samples where a trait has one value, against those where it has another.
struct Keyword {
    const Trait* trait;
    double value;
};

struct KeywordOptions {
    std::size_t permutations = 999;  // 0 gives no p
    std::uint64_t seed = 1;
};

struct KeywordScores {
    Matrix score;  // a row for each module from 1, and a column for each keyword; NaN where no gene has an r
    Matrix p;
};

/// Trixy's sample keyword score: the mean over a module's genes of |r| with the vector that is +1 on the keyword's
/// samples and -1 on the others. Its p comes from permuting the samples, and stops early once 20 permutations have
/// scored as high (Besag and Clifford 1991).
KeywordScores score_keywords(const Profiles& profiles, const Partition& partition, const std::vector<Keyword>& keywords,
                             const KeywordOptions& options = {});

}  // namespace gclust

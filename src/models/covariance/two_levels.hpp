#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "gclust/correlation/profiles.hpp"
#include "gclust/stats/hypergeometric.hpp"
#include "models/covariance/hyperparameters.hpp"

namespace gclust {

/// The test against chance for genes that are either on or off, such as sex-linked ones. Their order within each level
/// is noise, so ranks hide how well they agree. This asks instead how unlikely it is that they are on in the same
/// samples.
class TwoLevelTest {
public:
    /// `sample` is a random part of the genes.
    TwoLevelTest(const Profiles& profiles, std::span<const Index> sample, const Hyperparameters& hyperparameters);

    /// The log Bayes factor of the best core; NaN without three such genes.
    double test_gene_set(std::span<const Index> members) const;

private:
    struct Levels {
        std::vector<bool> is_on = {};  // empty unless the gene has two clear levels
        std::size_t on = 0;
        double sharpness = 0;  // the share of its variance that they explain
        double as_sharp = 0;   // the genes that are at least as sharp, itself included
    };

    Levels find_levels(std::span<const double> unit) const;
    double compute_log_p_value(const Levels& a, const Levels& b) const;

    double compute_variance_inflation(Index gene) const;

    const Profiles& profiles_;
    Hyperparameters hyperparameters_;
    std::vector<Index> ordinary_;  // the genes of the sample that have no two levels
    std::vector<Levels> levels_;
    HypergeometricTail tail_;
};

}  // namespace gclust

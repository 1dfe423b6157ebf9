#pragma once

#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Adds up positive weights by label, and clears in time proportional to the labels that were used.
class WeightTally {
public:
    explicit WeightTally(std::size_t labels) : sums_(labels), used_(labels + 1) {}

    void add_weight(Index label, double weight) {
        used_[count_] = label;
        count_ += sums_[label] == 0 ? 1 : 0;
        sums_[label] += weight;
    }

    double operator[](Index label) const { return sums_[label]; }

    /// Calls `visit(label, sum)` for each label that was used, and clears it.
    template <class Visit>
    void drain_weights(Visit visit) {
        for (std::size_t i = 0; i < count_; ++i) {
            visit(used_[i], sums_[used_[i]]);
            sums_[used_[i]] = 0;
        }
        count_ = 0;
    }

private:
    std::vector<double> sums_;
    std::vector<Index> used_;
    std::size_t count_ = 0;
};

}  // namespace gclust

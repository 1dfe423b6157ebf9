#pragma once

#include <algorithm>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// Union-find, in which the root of a set is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parent_(make_index_range(count)) {}

    Index find_root(Index item) {
        while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
        return item;
    }

    /// Returns whether `a` and `b` were in different sets.
    bool merge_sets(Index a, Index b) {
        a = find_root(a);
        b = find_root(b);
        parent_[std::max(a, b)] = std::min(a, b);
        return a != b;
    }

    /// Each item's root.
    std::vector<Index> find_roots() {
        for (Index item = 0; item < parent_.size(); ++item) parent_[item] = find_root(item);
        return parent_;
    }

private:
    std::vector<Index> parent_;
};

}  // namespace gclust

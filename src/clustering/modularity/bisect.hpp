#pragma once

#include <optional>
#include <span>
#include <vector>

#include "gclust/core/matrix.hpp"
#include "linalg/leading_eigenvector.hpp"

namespace gclust {

/// The affinities A among the members of one group, which may be sparse or dense.
class GroupAffinity {
public:
    virtual ~GroupAffinity() = default;

    /// out = A in
    virtual void multiply_vector(std::span<const double> in, std::span<double> out) const = 0;
    /// sum += factor * A's column
    virtual void add_column(Index column, double factor, std::span<double> sum) const = 0;

    /// Modularity expects expected[i] * expected[j] between two members: degree / sqrt(total), in the units of A.
    std::vector<double> expected;
};

struct BisectOptions {
    /// Weighs each member's entry by its own degree, which finds splits among weak members too. The paper does not.
    bool normalise = false;
    /// A Kernighan-Lin pass gives up after this many moves without a new best. 0 leaves the split as it is.
    std::size_t max_stalled_moves = 0;
    EigenOptions eigen = {};
};

/// Newman's (2006) split of a group by the signs of its modularity matrix's leading eigenvector. Returns each member's
/// side, 0 or 1, or nothing if the split does not raise Q.
std::optional<std::vector<Index>> bisect_group(const GroupAffinity& group, const BisectOptions& options);

}  // namespace gclust

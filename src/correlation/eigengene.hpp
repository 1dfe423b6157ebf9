#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/profiles.hpp"

namespace gclust {

struct Eigengene {
    std::vector<double> values;    // a unit vector over the profiles' samples; 0 where no member has a value
    std::vector<double> loadings;  // each member's dot product with it
    double variance_explained = 0;
};

/// The first principal component of the usable genes `members`, signed to agree with most of them. Missing values are
/// excluded from the fit.
Eigengene find_eigengene(const Profiles& profiles, std::span<const Index> members);

/// The correlation of a gene with `values` over the columns that the gene has; NaN for an excluded gene.
double correlate_with(const Profiles& profiles, Index gene, std::span<const double> values);

/// The same for every gene (rows) with each row of `vectors` (columns), computed on read.
MatrixView correlate_with_each(const Profiles& profiles, const Matrix& vectors);

}  // namespace gclust

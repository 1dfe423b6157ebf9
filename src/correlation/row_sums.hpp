#pragma once

#include <span>
#include <vector>

#include "gclust/correlation/tile_source.hpp"

namespace gclust {

/// For each of `genes`, the sum over the others of their weight times the pair's strength.
/// Pairs without an r add nothing.
std::vector<double> sum_strengths(const TileSource& source, std::span<const Index> genes,
                                  std::span<const double> weights, bool is_signed = false);

struct Moments {
    double count = 0;
    double sum = 0;
    double sum_of_squares = 0;

    Moments& operator+=(const Moments& other);
    /// NaN without terms.
    double get_mean() const { return sum / count; }
    /// The sample variance; 0 with fewer than two terms.
    double get_variance() const;
};

/// The moments of the same terms with |r|, added up in double precision, which a variance needs.
std::vector<Moments> compute_strength_moments(const TileSource& source, std::span<const Index> genes,
                                              std::span<const double> weights);

}  // namespace gclust

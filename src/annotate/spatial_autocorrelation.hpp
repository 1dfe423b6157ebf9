#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "annotate/nearest_points.hpp"

namespace gclust {

/// The position of each cell or spot, in a tissue or an embedding.
struct CellPositions {
    std::string name;
    std::vector<PlanePoint> points;          // NaN where unknown
    std::vector<std::string> sections = {};  // each cell's tissue section; empty for one section
};

struct SpatialAutocorrelation {
    double morans_i = missing;
    double p = missing;  // one-sided, from permuting the cells within their sections
};

/// Moran's I of each row of `scores`, whose columns are `cells`. Scores are centred within each section, and a cell's
/// six nearest neighbours in its section have equal weights that sum to 1. Ties go by name. Cells without a position
/// or a score are ignored.
std::vector<SpatialAutocorrelation> measure_spatial_autocorrelation(const Matrix& scores,
                                                                    const std::vector<std::string>& cells,
                                                                    const CellPositions& positions,
                                                                    std::uint64_t seed = 1);

}  // namespace gclust

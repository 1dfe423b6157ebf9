#pragma once

#include <vector>

#include "gclust/models/cells/cell_model.hpp"
#include "gclust/models/covariance/significance_test.hpp"

namespace gclust {

/// The markers of a cell type correlate at least this much across cells. Most members of a module do so far less.
inline constexpr double min_marker_correlation = 0.25;

/// The significance of each module, by module number. `test` is fitted to the equalized profiles. In a panel, a pair of
/// markers is sufficient.
std::vector<SignificanceResult> test_cell_profiles(const CellModel& cells, const SignificanceTest& test,
                                                   const Partition& partition);

/// `test_cell_profiles`, which also rejects a module that only a few cells support.
std::vector<SignificanceResult> test_cell_modules(const CellModel& cells, const SignificanceTest& test,
                                                  const Partition& partition);

}  // namespace gclust

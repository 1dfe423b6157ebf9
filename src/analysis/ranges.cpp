#include "gclust/analysis/ranges.hpp"

#include <fmt/format.h>

#include "gclust/core/error.hpp"

namespace gclust::analysis {

void Range::check_value(double value) const {
    if (value >= minimum && value <= maximum) return;
    throw UsageError(fmt::format("‹{}› must be in [{}, {}], got {}", option, minimum, maximum, value));
}

}  // namespace gclust::analysis

#pragma once

#include <string_view>

#include "gclust/core/table.hpp"

namespace gclust {

/// What the values of a table are. Counts are those of bulk samples. Intensities are any other amounts on a linear
/// scale, in any unit, such as TPM or relative abundances. Logs are logarithms of either, in any base.
enum class Values { automatic, counts, intensities, as_given, cells, logs };

/// "auto", "counts", "intensities", "as-given", "cells" or "logs".
std::string_view get_values_name(Values values);

}  // namespace gclust

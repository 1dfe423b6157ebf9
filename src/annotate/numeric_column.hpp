#pragma once

#include <vector>

#include "gclust/core/column.hpp"

namespace gclust {

/// A column's fields as numbers; empty if any field is not numeric.
std::vector<double> parse_numeric_column(const Column& column);

}  // namespace gclust

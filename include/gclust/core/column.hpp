#pragma once

#include <string>
#include <variant>
#include <vector>

#include "gclust/core/matrix.hpp"

namespace gclust {

/// A column of a result. Numbers are written with the fewest digits that read back equal, and NaN as NA.
struct Column {
    std::string name;
    std::variant<std::vector<std::string>, std::vector<double>, std::vector<float>, std::vector<Index>> values;
};

}  // namespace gclust

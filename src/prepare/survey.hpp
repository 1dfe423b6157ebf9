#pragma once

#include <string>
#include <vector>

#include "gclust/core/table.hpp"

// What a user should hear about a table before it is analysed.
namespace gclust {

struct MissingValues {
    std::size_t entry_count = 0;
    std::vector<std::string> empty_samples;
};

MissingValues find_missing_values(const TableView& table);

}  // namespace gclust

#pragma once

#include <algorithm>
#include <string>
#include <vector>

namespace gclust {

template <class Named>
std::vector<std::string> get_names(const std::vector<Named>& items) {
    std::vector<std::string> names(items.size());
    std::ranges::transform(items, names.begin(), &Named::name);
    return names;
}

}  // namespace gclust

#pragma once

#include <functional>
#include <string_view>

namespace gclust {

/// Callback for the completed fraction of a stage, in [0, 1]. It may be called from any thread, and may be empty.
using Progress = std::function<void(std::string_view stage, double done)>;

}  // namespace gclust

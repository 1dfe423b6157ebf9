#pragma once

#include <cstddef>
#include <functional>

namespace gclust {

/// Spreads ranges that cover [0, count) over the threads. `work(begin, end)` must not throw.
void run_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work);

}  // namespace gclust

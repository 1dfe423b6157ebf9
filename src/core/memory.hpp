#pragma once

#include <string_view>

namespace gclust {

/// The bytes available to this process: the minimum of physical memory, the cgroup limit and the rlimits.
double get_memory_limit();

/// Throws a DataError with the estimate and `remedy` if `bytes` exceeds `get_memory_limit()`.
void require_memory(double bytes, std::string_view job, std::string_view remedy);

}  // namespace gclust

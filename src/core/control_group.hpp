#pragma once

#include <string>

namespace gclust {

// The limits that a container or a batch job sets through Linux's control groups, version 1 or 2. Each is infinite
// where there is none. `root` holds proc and sys.

double get_cgroup_memory_limit(const std::string& root = "");

/// The processor time that may be used, in cores.
double get_cgroup_cpu_limit(const std::string& root = "");

}  // namespace gclust

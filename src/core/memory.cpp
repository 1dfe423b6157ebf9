#include "core/memory.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <string>

#include "core/control_group.hpp"
#include "gclust/core/error.hpp"

namespace gclust {
namespace {

std::string format_bytes(double bytes) {
    return bytes < 1e9 ? fmt::format("{:.0f} MB", bytes / 1e6) : fmt::format("{:.1f} GB", bytes / 1e9);
}

}  // namespace

double get_memory_limit() {
    static const double machine = std::min(get_cgroup_memory_limit(), static_cast<double>(sysconf(_SC_PHYS_PAGES)) *
                                                                          static_cast<double>(sysconf(_SC_PAGESIZE)));
    double limit = machine;
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit own{}; getrlimit(resource, &own) == 0) limit = std::min(limit, static_cast<double>(own.rlim_cur));
    }
    return limit;
}

void require_memory(double bytes, std::string_view job, std::string_view remedy) {
    if (const double limit = get_memory_limit(); bytes > limit) {
        throw DataError(fmt::format("{} needs about {} of memory, and {} is available; {}", job, format_bytes(bytes),
                                    format_bytes(limit), remedy));
    }
}

}  // namespace gclust

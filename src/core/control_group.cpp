#include "core/control_group.hpp"

#include <fstream>
#include <functional>
#include <limits>

namespace gclust {
namespace {

constexpr double unlimited = std::numeric_limits<double>::infinity();

/// The minimum of `read_limit(directory, is version 2)` over the process's cgroup and its ancestors. NaN and
/// non-positive values mean unlimited.
double find_min_limit(const std::string& root, const std::string& controller,
                      const std::function<double(const std::string&, bool)>& read_limit) {
    double min_limit = unlimited;
    std::ifstream groups(root + "/proc/self/cgroup");
    // A line is "4:cpu,cpuacct:/path", or "0::/path" in version 2.
    for (std::string line; std::getline(groups, line);) {
        const std::size_t first = line.find(':') + 1, last = line.find(':', first);
        const std::string controllers = ',' + line.substr(first, last - first) + ',';
        const bool is_unified = line.starts_with("0::");
        if (!is_unified && controllers.find(',' + controller + ',') == std::string::npos) continue;
        const std::string mount = root + "/sys/fs/cgroup" + (is_unified ? "" : '/' + controller);
        for (std::string group = line.substr(last + 1) + '/'; group.find('/') != std::string::npos;) {
            group.resize(group.rfind('/'));
            if (const double limit = read_limit(mount + group, is_unified); limit > 0 && limit < min_limit)
                min_limit = limit;
        }
    }
    return min_limit;
}

/// A file's number at `position`; NaN if there is no such file, or a word such as "max" comes first.
double read_number_at(const std::string& path, int position = 0) {
    std::ifstream file(path);
    double number = 0;
    for (int i = 0; i <= position; ++i) file >> number;
    return file ? number : std::numeric_limits<double>::quiet_NaN();
}

}  // namespace

double get_cgroup_memory_limit(const std::string& root) {
    return find_min_limit(root, "memory", [](const std::string& directory, bool is_unified) {
        return read_number_at(directory + (is_unified ? "/memory.max" : "/memory.limit_in_bytes"));
    });
}

double get_cgroup_cpu_limit(const std::string& root) {
    return find_min_limit(root, "cpu", [](const std::string& directory, bool is_unified) {
        return is_unified
                   ? read_number_at(directory + "/cpu.max") / read_number_at(directory + "/cpu.max", 1)
                   : read_number_at(directory + "/cpu.cfs_quota_us") / read_number_at(directory + "/cpu.cfs_period_us");
    });
}

}  // namespace gclust

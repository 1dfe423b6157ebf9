#include "core/control_group.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "support/files.hpp"

namespace gclust::test {
namespace {

TEST(ControlGroup, Version2TakesTheLeastLimitOfAnyAncestor) {
    const Scratch root;
    root.run(R"(mkdir -p proc/self sys/fs/cgroup/pod/job; echo 0::/pod/job > proc/self/cgroup; cd sys/fs/cgroup
        echo max 100000 > pod/job/cpu.max; echo max > pod/job/memory.max)");
    EXPECT_TRUE(std::isinf(get_cgroup_cpu_limit(root.get_path(""))));
    EXPECT_TRUE(std::isinf(get_cgroup_memory_limit(root.get_path(""))));
    root.run("cd sys/fs/cgroup; echo 125000 50000 > pod/cpu.max; echo 800000 100000 > cpu.max; echo 4096 > memory.max");
    EXPECT_EQ(get_cgroup_cpu_limit(root.get_path("")), 2.5);
    EXPECT_EQ(get_cgroup_memory_limit(root.get_path("")), 4096);
}

TEST(ControlGroup, Version1FindsAContainersQuotaAtTheRootOfItsMount) {
    const Scratch root;
    root.run(R"(mkdir -p proc/self sys/fs/cgroup/cpu/other sys/fs/cgroup/memory
        printf '5:cpuset:/other\n4:memory:/docker/a\n3:cpu,cpuacct:/docker/a\n' > proc/self/cgroup; cd sys/fs/cgroup
        echo 8192 > memory/memory.limit_in_bytes; cd cpu
        echo 1 > other/cpu.cfs_quota_us; echo -1 > cpu.cfs_quota_us
        echo 100000 | tee cpu.cfs_period_us other/cpu.cfs_period_us)");
    EXPECT_TRUE(std::isinf(get_cgroup_cpu_limit(root.get_path(""))));
    root.write("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
    EXPECT_EQ(get_cgroup_cpu_limit(root.get_path("")), 0.5);
    EXPECT_EQ(get_cgroup_memory_limit(root.get_path("")), 8192);
}

}  // namespace
}  // namespace gclust::test

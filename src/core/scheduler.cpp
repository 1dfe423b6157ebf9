#include "core/scheduler.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>

#include "core/control_group.hpp"
#include "core/memory.hpp"
#include "core/parallel.hpp"

namespace gclust {

void run_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    using Range = tbb::blocked_range<std::size_t>;
    // Isolated, so that a thread waiting in an inner loop does not start another item of an outer one.
    tbb::this_task_arena::isolate(
        [&] { tbb::parallel_for(Range(0, count), [&](const Range& range) { work(range.begin(), range.end()); }); });
}

void run_with_threads(std::size_t threads, const std::function<void()>& work) {
    // A thread reserves a stack and a heap, and oneTBB aborts if it cannot start one.
    constexpr double bytes_per_thread = 2e8;
    const auto affordable = static_cast<std::size_t>(std::max(1.0, get_memory_limit() / bytes_per_thread));
    if (threads == 0) {
        // Threads beyond the cgroup's CPU quota would only be throttled.
        threads = static_cast<std::size_t>(std::min<double>(get_thread_count(), std::ceil(get_cgroup_cpu_limit())));
    }
    threads = std::min(threads, affordable);
    if (threads == get_thread_count()) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(static_cast<int>(threads)).execute(work);
}

std::size_t get_thread_count() { return static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()); }

}  // namespace gclust

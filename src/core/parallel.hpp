#pragma once

#include <cstddef>
#include <functional>

namespace gclust {

/// Calls `work(i)` in parallel for each i in [0, count). If several calls throw, the exception of the lowest i is
/// rethrown.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// As `parallel_for` if `is_large`; otherwise serial, to avoid the cost of starting threads.
void parallel_for_if(bool is_large, std::size_t count, const std::function<void(std::size_t)>& work);

/// Calls `work(begin, end)` for consecutive chunks of `size` items. The chunks do not depend on the thread count.
void parallel_for_chunks(std::size_t count, std::size_t size,
                         const std::function<void(std::size_t, std::size_t)>& work);

/// Runs `work` with its parallel loops on `threads` threads; 0 means one for each core, within a container's
/// quota. A tight memory limit allows fewer.
void run_with_threads(std::size_t threads, const std::function<void()>& work);

/// The threads that a parallel loop would use now.
std::size_t get_thread_count();

}  // namespace gclust

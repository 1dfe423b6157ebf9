#include "core/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>

#include "core/scheduler.hpp"

namespace gclust {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
    // A small job never starts the threads.
    if (count == 1) return work(0);
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    std::mutex failure_lock;
    run_ranges(count, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end && i < first_failed; ++i) {
            try {
                work(i);
            } catch (...) {
                const std::scoped_lock lock(failure_lock);
                if (i > first_failed) return;
                first_failed = i;
                failure = std::current_exception();
            }
        }
    });
    if (failure) std::rethrow_exception(failure);
}

void parallel_for_if(bool is_large, std::size_t count, const std::function<void(std::size_t)>& work) {
    if (is_large) return parallel_for(count, work);
    for (std::size_t i = 0; i < count; ++i) work(i);
}

void parallel_for_chunks(std::size_t count, std::size_t size,
                         const std::function<void(std::size_t, std::size_t)>& work) {
    parallel_for((count + size - 1) / size,
                 [&](std::size_t chunk) { work(chunk * size, std::min(count, (chunk + 1) * size)); });
}

}  // namespace gclust

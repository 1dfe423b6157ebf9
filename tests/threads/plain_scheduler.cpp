// Takes the place of src/core/scheduler.cpp under ThreadSanitizer, which cannot see how a prebuilt oneTBB synchronises.
#include <algorithm>
#include <thread>
#include <vector>

#include "core/parallel.hpp"
#include "core/scheduler.hpp"

namespace gclust {
namespace {

thread_local std::size_t threads_here = 1;

}  // namespace

void run_ranges(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
    const std::size_t threads = std::min(count, threads_here);
    if (threads <= 1) return work(0, count);
    // Neighbouring items go to different threads, since they are the likeliest to share something.
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (std::size_t first = 0; first < threads; ++first) {
        workers.emplace_back([&, first] {
            for (std::size_t item = first; item < count; item += threads) work(item, item + 1);
        });
    }
}

void run_with_threads(std::size_t threads, const std::function<void()>& work) {
    threads_here = threads;
    work();
}

std::size_t get_thread_count() { return threads_here; }

}  // namespace gclust

#include "bindings/message_queue.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "gclust/analysis/observer.hpp"

namespace gclust::bindings {
namespace {

/// Short enough for Ctrl-C to seem prompt.
constexpr std::chrono::milliseconds poll_interval(50);
/// Most runs end before their first line of progress.
constexpr std::chrono::seconds progress_interval(15);

}  // namespace

void MessageQueue::post_message(std::string message, bool is_warning) {
    const std::scoped_lock lock(lock_);
    messages_.push_back({is_warning ? "warning" : "note", std::move(message)});
    changed_.notify_one();
}

void MessageQueue::enable_progress() {
    const std::scoped_lock lock(lock_);
    next_progress_ = Clock::now() + progress_interval;
}

void MessageQueue::post_progress(std::string_view stage, double done) {
    if (is_cancelled_) throw analysis::Cancelled();
    {
        const std::scoped_lock lock(lock_);
        if (!next_progress_ || Clock::now() < *next_progress_) return;
        next_progress_ = Clock::now() + progress_interval;
    }
    post_message(std::isnan(done) ? std::string(stage) : fmt::format("{}, {:.0f}%", stage, 100 * done), false);
}

void MessageQueue::close() {
    const std::scoped_lock lock(lock_);
    is_closed_ = true;
    changed_.notify_one();
}

bool MessageQueue::wait() {
    std::unique_lock lock(lock_);
    changed_.wait_for(lock, poll_interval, [&] { return is_closed_ || !messages_.empty(); });
    return is_closed_;
}

ResultValue::Members MessageQueue::take_messages() {
    const std::scoped_lock lock(lock_);
    return std::exchange(messages_, {});
}

}  // namespace gclust::bindings

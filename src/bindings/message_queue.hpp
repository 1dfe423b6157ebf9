#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "bindings/value.hpp"

namespace gclust::bindings {

/// The state that a run's threads share with the interpreter's thread.
class MessageQueue {
public:
    // Called by the run.
    void post_message(std::string message, bool is_warning);
    void enable_progress();
    /// Posts a note at most once in `progress_interval`, which suits a notebook or a log as well as a terminal. Throws
    /// `Cancelled` once the run is cancelled.
    void post_progress(std::string_view stage, double done);
    void close();

    // Called by the interpreter.
    /// Whether it is closed, after waiting at most `poll_interval` for that or for a message.
    bool wait();
    ResultValue::Members take_messages();
    void cancel() { is_cancelled_ = true; }

private:
    using Clock = std::chrono::steady_clock;

    std::mutex lock_;
    std::condition_variable changed_;
    ResultValue::Members messages_;
    std::optional<Clock::time_point> next_progress_;
    bool is_closed_ = false;
    std::atomic<bool> is_cancelled_ = false;
};

}  // namespace gclust::bindings

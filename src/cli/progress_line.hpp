#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace gclust::cli {

/// A terminal's status line, with a command's current stage and elapsed time. A timer thread redraws it during the
/// stages that report no progress.
class ProgressLine {
public:
    explicit ProgressLine(std::string prefix);
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine();

    /// From any thread. `done` is from 0 to 1, or NaN.
    void update_status(std::string_view stage, double done);
    /// A result is about to go to standard output. Unless that is a file, the clock stops, so as not to draw over the
    /// result on the screen or in a pager.
    void release_standard_output();

private:
    using Clock = std::chrono::steady_clock;

    void stop_clock();
    void draw_line();
    void run_clock();

    std::string prefix_;
    std::string status_ = "reading";
    Clock::time_point start_ = Clock::now();
    Clock::time_point last_drawn_ = start_;
    bool is_stopped_ = false;
    std::mutex lock_;
    std::condition_variable stopping_;
    std::thread clock_;
};

}  // namespace gclust::cli

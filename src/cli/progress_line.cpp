#include "cli/progress_line.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>

namespace gclust::cli {
namespace {

constexpr std::chrono::milliseconds min_redraw_interval{250};
constexpr std::chrono::seconds max_redraw_interval{1};
constexpr const char* erase_line = "\033[K";

}  // namespace

ProgressLine::ProgressLine(std::string prefix) : prefix_(std::move(prefix)), clock_([this] { run_clock(); }) {}

ProgressLine::~ProgressLine() {
    stop_clock();
    clock_.join();
    if (last_drawn_ != start_) std::fputs(erase_line, stderr);
}

void ProgressLine::update_status(std::string_view stage, double done) {
    const std::scoped_lock lock(lock_);
    status_ = std::isnan(done) ? std::string(stage) : fmt::format("{} {:.0f}%", stage, 100 * done);
    if (!std::isnan(done) && Clock::now() >= last_drawn_ + min_redraw_interval) draw_line();
}

void ProgressLine::release_standard_output() {
    struct stat output{};
    if (fstat(STDOUT_FILENO, &output) != 0 || !S_ISREG(output.st_mode)) stop_clock();
}

void ProgressLine::stop_clock() {
    const std::scoped_lock lock(lock_);
    is_stopped_ = true;
    stopping_.notify_one();
}

void ProgressLine::draw_line() {
    last_drawn_ = Clock::now();
    const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(last_drawn_ - start_).count();
    std::fputs(fmt::format("{}{}: {} ({} s)\r", erase_line, prefix_, status_, seconds).c_str(), stderr);
}

void ProgressLine::run_clock() {
    std::unique_lock lock(lock_);
    while (!stopping_.wait_until(lock, last_drawn_ + max_redraw_interval, [this] { return is_stopped_; })) {
        if (Clock::now() >= last_drawn_ + max_redraw_interval) draw_line();
    }
}

}  // namespace gclust::cli

#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>

namespace gclust::cli {

Terminal::Terminal(std::string prefix, bool is_quiet) : prefix_(std::move(prefix)) {
    if (!is_quiet && isatty(STDERR_FILENO)) progress_.emplace(prefix_);
}

void Terminal::emit_message(const std::string& message, bool is_warning) {
    const std::string line = fmt::format("{}{}: {}{}\n", isatty(STDERR_FILENO) ? "\033[K" : "", prefix_,
                                         is_warning ? "warning: " : "", message);
    std::fputs(line.c_str(), stderr);
}

void Terminal::show_progress(std::string_view stage, double done) {
    if (progress_) progress_->update_status(stage, done);
}

void Terminal::release_standard_output() {
    if (progress_) progress_->release_standard_output();
}

}  // namespace gclust::cli

#include "cli/signals.hpp"

#include <unistd.h>

#include <csignal>
#include <string_view>
#include <tuple>

#include "io/output.hpp"

namespace gclust::cli {
namespace {

void handle_signal(int number) {
    remove_unfinished_outputs();
    constexpr std::string_view message = "\ngclust: interrupted; no unfinished file was left\n";
    if (number != SIGPIPE) std::ignore = write(STDERR_FILENO, message.data(), message.size());
    // Dying of the signal lets a calling script see why.
    std::signal(number, SIG_DFL);
    std::raise(number);
}

}  // namespace

void install_signal_handlers() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGXCPU}) {
        // nohup and background jobs have asked to ignore some.
        if (std::signal(number, handle_signal) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    std::signal(SIGPIPE, handle_signal);
    // A file past its size limit then fails as on a full disk.
    std::signal(SIGXFSZ, SIG_IGN);
}

}  // namespace gclust::cli

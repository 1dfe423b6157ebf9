#pragma once

#include <string>
#include <string_view>

#include "commands/command.hpp"

namespace gclust::analysis {
struct ModuleData;
}

namespace gclust::commands {

inline constexpr const char* out_of_memory_message =
    "out of memory; keep fewer genes with gclust filter, or allow the job more memory";

/// The caller of a command, which receives its messages and progress: the program, or the packages for R and Python.
class FrontEnd {
public:
    FrontEnd() = default;
    FrontEnd(const FrontEnd&) = delete;
    FrontEnd& operator=(const FrontEnd&) = delete;
    virtual ~FrontEnd() = default;

    /// Fills each placeholder ‹key› of a message with `format_option`. Marks around anything but the key of an option
    /// are the user's text, and stay.
    std::string format_message(const Command& command, std::string_view message) const;

    /// The option as the user would type it. If `is_own` is false, it belongs to another command.
    virtual std::string format_option(const Option& option, bool is_own) const = 0;
    virtual void emit_message(const std::string& message, bool is_warning) = 0;
    /// Called from any thread. `done` is in [0, 1], or NaN. It may throw `analysis::Cancelled`.
    virtual void show_progress(std::string_view stage, double done) = 0;
    /// Called before a result is written to standard output.
    virtual void release_standard_output() {}
    /// Receives the modules that a clustering command has found, with their expression values.
    virtual void observe_modules(const analysis::ModuleData& /*found*/) {}
};

}  // namespace gclust::commands

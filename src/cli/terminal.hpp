#pragma once

#include <optional>

#include "cli/progress_line.hpp"
#include "commands/front_end.hpp"

namespace gclust::cli {

/// The program's front end: files, and lines on standard error.
class Terminal : public commands::FrontEnd {
public:
    /// Each line starts with `prefix`. Progress is drawn if standard error is a terminal.
    Terminal(std::string prefix, bool is_quiet);

    std::string format_option(const commands::Option& option, bool /*is_own*/) const override {
        return option.get_name();
    }
    void emit_message(const std::string& message, bool is_warning) override;
    void show_progress(std::string_view stage, double done) override;
    void release_standard_output() override;

private:
    std::string prefix_;
    std::optional<ProgressLine> progress_;
};

}  // namespace gclust::cli

#include <algorithm>
#include <cstdio>
#include <new>

#include "cli/parse.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"
#include "commands/commands.hpp"
#include "commands/run.hpp"
#include "commands/strip_directories.hpp"
#include "core/parallel.hpp"
#include "gclust/core/error.hpp"

namespace gclust::cli {

using namespace commands;
namespace {

std::string quote_for_shell(std::string_view word) {
    constexpr std::string_view plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) return std::string(word);
    std::string quoted = "'";
    for (char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + '\'';
}

/// For the report. Omits directories, since the report is shared, and --threads, so that it has the same bytes for any
/// thread count.
std::string format_command_line(const Command& command, std::span<char*> arguments) {
    const std::vector<std::string> paths = collect_paths(command);
    std::string line = "gclust";
    for (std::size_t i = 1; i < arguments.size(); ++i) {
        const std::string_view word = arguments[i];
        if (word == "--threads") ++i;
        if (!word.starts_with("--threads")) line += ' ' + quote_for_shell(strip_directories(std::string(word), paths));
    }
    return line;
}

int run_program(std::span<char*> arguments) {
    std::string name = "gclust";
    const std::vector<Command> commands = make_all_commands();
    const Command* command = nullptr;
    const auto report_error = [&](const char* message, int code) {
        const std::string text = command == nullptr ? message : Terminal(name, true).format_message(*command, message);
        std::fprintf(stderr, "%s: error: %s\n", name.c_str(), text.c_str());
        return code;
    };
    install_signal_handlers();
    try {
        const ParsedArguments parsed = parse_arguments(commands, arguments);
        command = parsed.command;
        if (command == nullptr) return 0;
        name += ' ' + command->name;
        set_options(parsed);
        Terminal terminal(name, command->common->quiet);
        Run run(*command, format_command_line(*command, arguments), terminal);
        run_with_threads(command->common->threads, [&] { command->run(run); });
        run.commit_outputs();
        return 0;
    } catch (const UsageError& error) {
        return report_error(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return report_error(out_of_memory_message, 1);
    } catch (const std::exception& error) {
        return report_error(error.what(), 1);
    }
}

}  // namespace
}  // namespace gclust::cli

int main(int count, char** arguments) { return gclust::cli::run_program({arguments, static_cast<std::size_t>(count)}); }

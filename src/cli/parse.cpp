#include "cli/parse.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <set>

#include "commands/manual/manual.hpp"
#include "gclust/core/error.hpp"

namespace gclust::cli {

using namespace commands;
namespace {

/// Stricter than CLI11's own conversion, which takes 010 as octal, nan as a number and 1e30 as a count.
template <class Number>
Number parse_option_number(const Option& option, const std::string& text) {
    Number value{};
    const char* const end = text.data() + text.size();
    const auto [stop, error] = std::from_chars(text.data(), end, value);
    if (error != std::errc() || stop != end)
        option.throw_invalid_value(
            fmt::format("a {}, got '{}'", std::is_integral_v<Number> ? "whole number" : "number such as 0.5", text));
    return value;
}

/// CLI11 only splits the arguments. The schema validates them, and the help comes from the manual.
void declare_option(CLI::App& app, const Option& option, ParsedArguments& parsed) {
    const auto store = [&](const std::vector<std::string>& texts) { parsed.values[option.get_name()] = texts; };
    if (option.is_flag()) {
        app.add_flag(option.names, *std::get<bool*>(option.target))->each([store](const std::string&) { store({}); });
    } else if (!option.is_list()) {
        app.add_option_function<std::string>(option.names, [store](const std::string& text) { store({text}); });
    } else {
        CLI::Option* const declared = app.add_option_function<std::vector<std::string>>(option.names, store);
        if (!option.is_positional()) declared->delimiter(',')->allow_extra_args(false);
    }
}

}  // namespace

ParsedArguments parse_arguments(const std::vector<Command>& commands, std::span<char*> arguments) {
    CLI::App app("", "gclust");
    app.set_version_flag("--version", "gclust " GCLUST_VERSION);
    app.require_subcommand(0, 1);
    ParsedArguments parsed;
    for (const Command& command : commands) {
        CLI::App& subcommand = *app.add_subcommand(command.name);
        for (const Option& option : command.options) declare_option(subcommand, option, parsed);
    }
    const auto find_selected_command = [&] {
        return std::find_if(commands.begin(), commands.end(),
                            [&](const auto& c) { return app.got_subcommand(c.name); });
    };
    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
    } catch (const CLI::CallForHelp&) {
        const Manual manual = make_manual();
        const auto number = static_cast<std::size_t>(find_selected_command() - commands.begin());
        fmt::print(
            "{}", number < commands.size() ? format_command_help(manual.entries[number]) : format_program_help(manual));
        return {};
    } catch (const CLI::Success& request) {
        app.exit(request);
        return {};
    } catch (const CLI::ParseError& error) {
        const std::string name = find_selected_command() == commands.end() ? "" : find_selected_command()->name + ' ';
        throw UsageError(fmt::format("{}; see gclust {}--help", error.what(), name));
    }
    if (find_selected_command() == commands.end()) throw UsageError("name a command; gclust --help lists them");
    parsed.command = &*find_selected_command();
    return parsed;
}

void set_options(const ParsedArguments& parsed) {
    std::set<std::string> given;
    for (const Option& option : parsed.command->options) {
        const auto found = parsed.values.find(option.get_name());
        if (found == parsed.values.end()) continue;
        given.insert(found->first);
        if (option.is_integer()) {
            option.set_integer(parse_option_number<std::size_t>(option, found->second.front()));
        } else if (option.is_number()) {
            option.set_number(parse_option_number<double>(option, found->second.front()));
        } else if (!option.is_flag()) {
            option.set_texts(found->second);
        }
    }
    parsed.command->finish_parsing(given);
}

}  // namespace gclust::cli

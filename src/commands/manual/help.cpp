#include <fmt/format.h>

#include <algorithm>
#include <sstream>
#include <utility>

#include "commands/manual/manual.hpp"
#include "commands/manual/option_text.hpp"

namespace gclust::commands {
namespace {

constexpr std::size_t terminal_width = 80;
/// Where the explanations start. Most options' names end before it.
constexpr std::size_t option_margin = 26;
/// The longest command's name ends before it.
constexpr std::size_t command_margin = 14;

/// `line`, and then the words of `text` in lines that start at `margin`.
std::string wrap_text(std::string line, std::size_t margin, std::string_view text) {
    std::string lines;
    const auto end_line = [&] { lines += std::exchange(line, {}) + '\n'; };
    if (!line.empty() && line.size() + 2 > margin) end_line();
    std::istringstream words{std::string(text)};
    for (std::string word; words >> word;) {
        if (line.size() > margin && line.size() + 1 + word.size() > terminal_width) end_line();
        line.resize(line.size() > margin ? line.size() + 1 : margin, ' ');
        line += word;
    }
    end_line();
    return lines;
}

std::string format_option_help(const Option& option) {
    return wrap_text("  " + format_heading(option), option_margin, format_explanation(option));
}

std::string format_option_groups(const std::vector<Option>& options) {
    std::vector<std::string> groups{Option().group};
    for (const Option& option : options) {
        if (std::ranges::count(groups, option.group) == 0) groups.push_back(option.group);
    }
    std::string text;
    for (const std::string& group : groups) {
        text += fmt::format("\n{}:\n", group);
        for (const Option& option : options) text += option.group == group ? format_option_help(option) : "";
    }
    return text;
}

}  // namespace

std::string format_program_help(const Manual& manual) {
    std::string text = wrap_text("", 0, introduction) +
                       "\nUsage: gclust COMMAND [options] [file]\n"
                       "       gclust COMMAND --help\n"
                       "       gclust --version\n\nSubcommands:\n";
    for (const ManualEntry& entry : manual.entries)
        text += wrap_text("  " + entry.command.name, command_margin, entry.command.summary);
    for (const auto& [title, options] : manual.shared) {
        text += fmt::format("\n{}:\n", title);
        for (const Option& option : options) text += format_option_help(option);
    }
    return text + "\nExample:\n  gclust modules expression.tsv --report report.html -o modules.tsv\n";
}

std::string format_command_help(const ManualEntry& entry) {
    const Command& command = entry.command;
    std::string text =
        fmt::format("{}\nUsage: {}\n{}\nShared options, which gclust --help explains:\n",
                    wrap_text("", 0, command.summary), format_synopsis(command), format_option_groups(command.options));
    for (const auto& [title, options] : entry.shared) {
        std::string names;
        for (const Option& option : options) names += option.names + ' ';
        text += wrap_text("  " + title, option_margin, names);
    }
    return text + fmt::format("\nExample:\n  {}\n", command.example);
}

}  // namespace gclust::commands

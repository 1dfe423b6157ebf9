#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/manual/manual.hpp"
#include "commands/manual/option_text.hpp"
#include "core/fields.hpp"

namespace gclust::commands {
namespace {

/// `\&` keeps a line that starts with a dot from being read as a request.
std::string escape_roff(std::string_view text) {
    return "\\&" + escape_text(text, {{'\\', "\\e"}, {'-', "\\-"}, {'\'', "\\(aq"}, {'^', "\\(ha"}, {'\n', "\n\\&"}});
}

std::string format_roff_options(const std::vector<Option>& options) {
    std::string text;
    for (const Option& option : options) {
        // A long list of choices may break after each bar.
        text += fmt::format(".TP\n\\fB{}\\fR\n{}\n", escape_text(escape_roff(format_heading(option)), {{'|', "|\\:"}}),
                            escape_roff(format_explanation(option)));
    }
    return text;
}

std::string escape_markdown(std::string_view text) {
    return escape_text(text, {{'\\', "\\\\"}, {'|', "\\|"}, {'*', "\\*"}, {'<', "\\<"}});
}

std::string format_markdown_options(const std::vector<Option>& options) {
    std::string text = "| Option | Meaning |\n|---|---|\n";
    for (const Option& option : options) {
        text += fmt::format("| `{}` | {} |\n", escape_markdown(format_heading(option)),
                            escape_markdown(format_explanation(option)));
    }
    return text;
}

/// "Also takes the reading options, and the common options except --seed." `title` and `get_name` give the page's
/// markup.
std::string format_shared_options(const Manual& manual, const ManualEntry& entry,
                                  std::string (*title)(std::string_view), std::string (*name)(std::string_view)) {
    std::vector<std::string> phrases;
    for (const SharedOptions& taken : entry.shared) {
        std::vector<std::string> with, without;
        for (const Option& option : std::ranges::find(manual.shared, taken.title, &SharedOptions::title)->options) {
            const bool is_taken = std::ranges::count(taken.options, option.names, &Option::names) > 0;
            (is_taken ? with : without).push_back(name(option.get_name()));
        }
        const std::string group = "the " + title(taken.title);
        phrases.push_back(without.empty()                ? group
                          : without.size() < with.size() ? fmt::format("{} except {}", group, fmt::join(without, ", "))
                                                         : fmt::format("{} of {}", fmt::join(with, ", "), group));
    }
    return fmt::format("Also takes {}.", fmt::join(phrases, ", and "));
}

std::string format_markdown_link(std::string_view title) {
    return fmt::format("[{}](#{})", to_lower_case(title), escape_text(to_lower_case(title), {{' ', "-"}}));
}

std::string format_markdown_code(std::string_view name) { return fmt::format("`{}`", name); }

}  // namespace

std::string format_man_page(const Manual& manual) {
    std::string page = fmt::format(".TH GCLUST 1 \"\" \"gclust " GCLUST_VERSION
                                   "\" \"User Commands\"\n.nh\n.ad l\n"
                                   ".SH NAME\ngclust \\- find modules of co-expressed genes\n"
                                   ".SH SYNOPSIS\n.B gclust\n.I command\n[options] [file]\n"
                                   ".SH DESCRIPTION\n{}\n.SH OPTIONS\n",
                                   escape_roff(introduction));
    for (const auto& [title, options] : manual.shared)
        page += fmt::format(".SS {}\n{}", title, format_roff_options(options));
    page += ".SH COMMANDS\n";
    for (const ManualEntry& entry : manual.entries) {
        const Command& command = entry.command;
        page += fmt::format(".SS {}\n{}.\n{}.PP\n{}\n.PP\nExample:\n.IP\n{}\n", escape_roff(format_synopsis(command)),
                            escape_roff(command.summary), format_roff_options(command.options),
                            format_shared_options(manual, entry, to_lower_case, escape_roff),
                            escape_text(escape_roff(command.example), {{'\n', "\n.br\n"}}));
    }
    return page + fmt::format(".SH EXIT STATUS\n{}\n", exit_codes);
}

std::string format_markdown_page(const Manual& manual) {
    std::string page = fmt::format(
        "# Commands\n\n<!-- Made from the option definitions by: gclust manual -o docs/commands.md -->\n\n"
        "{}\n\nThe exit status is {}\n\n| Command | What it does |\n|---|---|\n",
        introduction, exit_codes);
    for (const ManualEntry& entry : manual.entries) {
        page += fmt::format("| [`{0}`](#{0}) | {1} |\n", entry.command.name, escape_markdown(entry.command.summary));
    }
    for (const auto& [title, options] : manual.shared)
        page += fmt::format("\n## {}\n\n{}", title, format_markdown_options(options));
    for (const ManualEntry& entry : manual.entries) {
        const Command& command = entry.command;
        page += fmt::format("\n## {}\n\n`{}`\n\n{}.\n\n```text\n{}\n```\n\n{}\n{}\n", command.name,
                            format_synopsis(command), escape_markdown(command.summary), command.example,
                            format_markdown_options(command.options),
                            format_shared_options(manual, entry, format_markdown_link, format_markdown_code));
    }
    return page;
}

}  // namespace gclust::commands

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "commands/manual/manual.hpp"
#include "commands/manual/option_text.hpp"

namespace gclust::commands {
namespace {

/// For the inside of single quotes, where the specifications of `_arguments` have escapes of their own.
std::string escape_zsh(std::string_view text) {
    return escape_text(text, {{'\'', "'\\''"}, {'\\', "\\\\"}, {'[', "\\["}, {']', "\\]"}, {':', "\\:"}});
}

std::string quote_fish(std::string_view text) {
    return '\'' + escape_text(text, {{'\'', "\\'"}, {'\\', "\\\\"}}) + '\'';
}

std::string format_zsh_value(const Option& option) {
    if (option.is_flag()) return {};
    if (!option.choices.empty()) return fmt::format(":value:({})", fmt::join(option.choices, " "));
    return fmt::format(":{}:{}", escape_zsh(format_value_label(option)),
                       option.get_role() != Role::value ? "_files" : " ");
}

std::string format_fish_option(const Option& option) {
    std::string text;
    for (const std::string& name : list_spellings(option)) {
        text += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
    }
    if (!option.is_flag()) text += option.get_role() != Role::value ? " -r -F" : " -x";
    if (!option.choices.empty()) text += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
    return text + " -d " + quote_fish(option.help);
}

}  // namespace

std::string format_bash_completion(const Manual& manual) {
    std::string names, values, options;
    for (const ManualEntry& entry : manual.entries) {
        const Command& command = entry.command;
        names += command.name + ' ';
        std::vector<std::string> words;
        for (const Option& option : entry.get_named_options()) {
            words.push_back(option.get_name());
            if (option.is_flag() || option.get_role() != Role::value) continue;
            values += fmt::format("        '{} {}') words='{}' ;;\n", command.name, option.get_name(),
                                  fmt::join(option.choices, " "));
        }
        options += fmt::format("            {}) words='{}' ;;\n", command.name, fmt::join(words, " "));
    }
    return fmt::format(R"(_gclust() {{
    local current=$2 previous=$3 after='' words=''
    COMPREPLY=()
    # Bash splits --method=bicor into three words.
    [[ $previous == = ]] && previous=${{COMP_WORDS[COMP_CWORD - 2]}}
    ((COMP_CWORD > 1)) && after="${{COMP_WORDS[1]}} $previous"
    case $after in
        '') words='{}--help --version' ;;
{}        *)
            # Without a reply, bash completes file names.
            [[ $current == -* ]] || return 0
            case ${{COMP_WORDS[1]}} in
{}            esac
            ;;
    esac
    compopt +o default 2>/dev/null
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}}
complete -o default -F _gclust gclust
)",
                       names, values, options);
}

std::string format_zsh_completion(const Manual& manual) {
    std::string names, cases;
    for (const ManualEntry& entry : manual.entries) {
        const Command& command = entry.command;
        names += fmt::format("        '{}:{}'\n", command.name, escape_zsh(command.summary));
        cases += fmt::format("    {}) _arguments", command.name);
        for (const Option& option : entry.get_named_options()) {
            for (const std::string& name : list_spellings(option)) {
                const bool joins = !option.is_flag() && name.starts_with("--");
                cases += fmt::format(" \\\n        '{}{}{}[{}]{}'", option.is_list() ? "*" : "", name, joins ? "=" : "",
                                     escape_zsh(option.help), format_zsh_value(option));
            }
        }
        if (std::ranges::any_of(command.options, &Option::is_positional)) cases += " \\\n        '*:file:_files'";
        cases += " ;;\n";
    }
    return fmt::format(R"(#compdef gclust
if (( CURRENT == 2 )); then
    local -a subcommands=(
{}    )
    _describe command subcommands
    return
fi
shift words
(( CURRENT-- ))
case $words[1] in
{}esac
)",
                       names, cases);
}

std::string format_fish_completion(const Manual& manual) {
    std::string script = R"(function __gclust_runs
    set -l words (commandline -opc)
    test "$words[2]" = $argv[1]
end
)";
    for (const ManualEntry& entry : manual.entries) {
        const Command& command = entry.command;
        script += fmt::format("complete -c gclust -n __fish_use_subcommand -f -a {} -d {}\n", command.name,
                              quote_fish(command.summary));
        for (const Option& option : entry.get_named_options()) {
            script +=
                fmt::format("complete -c gclust -n '__gclust_runs {}'{}\n", command.name, format_fish_option(option));
        }
    }
    return script;
}

}  // namespace gclust::commands

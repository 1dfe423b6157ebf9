#pragma once

#include <string>
#include <vector>

#include "commands/command.hpp"

namespace gclust::commands {

/// Options that are explained once for all the commands that take them.
struct SharedOptions {
    std::string title;
    std::vector<Option> options;
};

/// A command without its unlisted options.
struct ManualEntry {
    Command command;                    // with its own options
    std::vector<SharedOptions> shared;  // those that it takes of each of the manual's groups

    /// Its own named options and the shared ones.
    std::vector<Option> get_named_options() const;
};

/// What the help, the manual pages and the completion scripts are made from.
struct Manual {
    std::vector<ManualEntry> entries;
    std::vector<SharedOptions> shared;
};

/// From fresh definitions, which hold the defaults whatever this run was given.
Manual make_manual();

std::string format_program_help(const Manual& manual);
std::string format_command_help(const ManualEntry& entry);
/// The option schema, from which scripts/generate-bindings writes the packages' functions.
std::string format_json_schema(const Manual& manual);
std::string format_man_page(const Manual& manual);
std::string format_markdown_page(const Manual& manual);
std::string format_bash_completion(const Manual& manual);
std::string format_zsh_completion(const Manual& manual);
std::string format_fish_completion(const Manual& manual);

}  // namespace gclust::commands

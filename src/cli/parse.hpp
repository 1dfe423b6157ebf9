#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "commands/command.hpp"

namespace gclust::cli {

struct ParsedArguments {
    const commands::Command* command = nullptr;  // null after the help or the version was printed
    /// The options that were given, by long name. A flag has no values, and its target is already set.
    std::map<std::string, std::vector<std::string>> values = {};
};

/// Throws a UsageError for an unknown command or option.
ParsedArguments parse_arguments(const std::vector<commands::Command>& commands, std::span<char*> arguments);

/// Sets the command's options, and throws a UsageError if they violate its schema.
void set_options(const ParsedArguments& parsed);

}  // namespace gclust::cli

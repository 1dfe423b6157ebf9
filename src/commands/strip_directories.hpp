#pragma once

#include <span>
#include <string>
#include <vector>

#include "commands/command.hpp"

namespace gclust::commands {

/// The paths of a parsed command's inputs and outputs.
std::vector<std::string> collect_paths(const Command& command);

/// Removes the directories of `paths` from the file names in `text`. A directory path keeps its last component.
std::string strip_directories(std::string text, std::span<const std::string> paths);

}  // namespace gclust::commands
